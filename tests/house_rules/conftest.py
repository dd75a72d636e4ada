from tests.screens.conftest import english_afterwards, pytest_pyfunc_call  # noqa: F401
