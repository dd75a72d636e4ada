"""Each version's sample opens whole, also after trial steps that add a column and a table."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tressette_tui.engine import Deal
from tressette_tui.storage import NoticeKind, Store, StoredDeal, rows, schema
from tressette_tui.storage.errors import Bug
from tressette_tui.storage.schema import Step, sql

SAMPLE = Path(__file__).parents[1] / "samples" / "games-1.db"


def add_notes(db):
    db.execute("ALTER TABLE deals ADD COLUMN note TEXT")
    for id, opponent in db.execute("SELECT id, opponent FROM deals").fetchall():
        db.execute("UPDATE deals SET note = ? WHERE id = ?", (opponent.upper(), id))


NOTES = Step(add_notes, {"deals": "note"})
GRADES = Step(
    sql(
        """CREATE TABLE trial_grades (id INTEGER PRIMARY KEY, key INTEGER NOT NULL UNIQUE,
            grades TEXT NOT NULL, checksum INTEGER NOT NULL)""",
        "INSERT INTO trial_grades SELECT id, key, 'good', 0 FROM deals",
    ),
    {"trial_grades": "key grades"},
)


@pytest.fixture
def sample(home):
    home.mkdir()
    return Path(shutil.copy(SAMPLE, home / "games.db"))


@pytest.fixture
def released(sample):
    """The sample's deals, oldest first, as they read before any trial step."""
    deals = Store.snapshot().deals()[::-1]
    assert (len(deals), deals[0].deal.deck) == (4, Deal.numbered(7).deck)
    return deals


@pytest.fixture
def add_steps(released, monkeypatch):
    def with_note(deal, to_row=StoredDeal.to_row):  # what a new field of StoredDeal would do
        return to_row(deal) | {"note": deal.opponent.upper()}

    def add(*steps):
        monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, *steps))
        monkeypatch.setattr(StoredDeal, "to_row", with_note)
        schema.checked_columns.cache_clear()

    yield add
    schema.checked_columns.cache_clear()


def query(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [value for value, *_ in db.execute(statement)]


def opened():
    """The deals, oldest first, the language and the kinds of notice that a window gets."""
    with closing(Store.open()) as store:
        deals = store.deals()[::-1]
        return deals, store.setting("lang"), [notice.kind for notice in store.take_notices()]


def contents(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        db.row_factory = sqlite3.Row
        tables = schema.checked_columns(schema.version(db))
        return {t: [dict(row) for row in db.execute(f"SELECT * FROM {t}")] for t in tables}


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_each_versions_sample_keeps_every_value(sample, version):
    before = contents(Path(shutil.copy(SAMPLE.with_stem(f"games-{version}"), sample)))
    assert query(sample, "PRAGMA user_version") == [version] and all(before.values())
    with closing(Store.open()) as store:
        for table, old in before.items():
            for was, now in zip(old, store.read_rows(table, "ORDER BY id"), strict=True):
                assert (was | {"checksum": now["checksum"]}).items() <= now.items()
        assert store.take_notices() == []
    with closing(sqlite3.connect(sample)) as db:
        schema.check_thoroughly(db)


def test_a_grade_that_version_2_kept_for_another_ending_is_dropped(sample):
    shutil.copy(SAMPLE.with_stem("games-2"), sample)
    query(sample, "UPDATE deals SET ended = ended + 1")
    assert opened()[2] == [] and query(sample, "SELECT key FROM grades") == []


def test_a_step_that_adds_a_checked_column_opens_the_sample_whole(sample, released, add_steps):
    add_steps(NOTES, GRADES)
    assert opened() == opened() == (released, "ar", [])
    assert query(sample, "PRAGMA user_version") == [len(schema.MIGRATIONS)]
    assert query(sample, "SELECT note FROM deals") == [deal.opponent.upper() for deal in released]
    with closing(Store.open()) as store:
        store.save(*released)
    assert opened() == (released, "ar", [])


def test_the_new_column_is_checked_and_the_new_table_is_salvaged(sample, released, add_steps):
    add_steps(NOTES, GRADES)
    opened()
    query(sample, "UPDATE deals SET note = 'changed' WHERE id = 1")
    query(sample, "UPDATE trial_grades SET grades = 'bad' WHERE id = 2")
    assert opened() == (released[1:], "ar", [NoticeKind.SET_ASIDE])
    with closing(sqlite3.connect(sample)) as db:
        assert [row["id"] for row in rows.select(db, "trial_grades")] == [1, 3, 4]


@pytest.mark.parametrize(
    ("damage", "lost"),
    [
        ("UPDATE deals SET plays = '' WHERE id = 1", 1),
        ("UPDATE deals SET ended = 'soon' WHERE id = 1", 1),
        ("PRAGMA user_version = 0", 0),
    ],
)
def test_a_damaged_copy_is_salvaged_and_migrated(sample, released, add_steps, damage, lost):
    add_steps(NOTES, GRADES)
    query(sample, damage)
    assert Store.snapshot().deals()[::-1] == released[lost:]
    assert opened() == (released[lost:], "ar", [NoticeKind.SET_ASIDE])
    assert query(sample, "SELECT note FROM deals")[-1] == "EXPERT"


def test_a_copy_cut_short_gives_all_its_deals(sample, released, add_steps):
    add_steps(NOTES)
    sample.write_bytes(SAMPLE.read_bytes()[:-4096])
    assert opened() == (released, "ar", [NoticeKind.SET_ASIDE])


def test_a_step_that_fails_changes_nothing(sample, add_steps):
    add_steps(NOTES, Step(sql("CREATE UNIQUE INDEX notes ON deals (note)"), {}))
    with pytest.raises(Bug, match="UNIQUE"):
        opened()
    assert sample.read_bytes() == SAMPLE.read_bytes()


def test_a_snapshot_migrates_only_its_copy(sample, released, add_steps):
    add_steps(NOTES)
    assert Store.snapshot().deals()[::-1] == released
    assert sample.read_bytes() == SAMPLE.read_bytes()


def test_a_later_releases_checksums_are_not_taken_for_damage(sample):
    with closing(Store.open()) as store:
        query(sample, "UPDATE deals SET checksum = 0")
        query(sample, "PRAGMA user_version = 99")
        store.deals()
        assert [notice.kind for notice in store.take_notices()] == [NoticeKind.NEWER]
    assert query(sample, "SELECT count(*) FROM deals") == [4]
