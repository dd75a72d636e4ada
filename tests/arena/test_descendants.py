import os
import shutil
import sys
from pathlib import Path

import pytest

import tressette_tui
from tressette_tui.arena.descendants import living_parents


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("ps"), reason="it needs ps")
def test_parents_are_found_with_proc_and_without(tmp_path):
    assert living_parents()[os.getpid()] == living_parents(tmp_path)[os.getpid()] == os.getppid()


def test_the_product_does_not_need_psutil_which_termux_cannot_install():
    sources = Path(tressette_tui.__file__).parent.rglob("*.py")
    assert not [path for path in sources if "psutil" in path.read_text(encoding="utf-8")]
