import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A test that needs Redis or a browser and skips has proved nothing."""
    report = yield
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"No test may be skipped: {report.longrepr}"
    return report
