from types import SimpleNamespace

from untold_server.live.pace import Pace


def test_a_burst_is_two_seconds_worth_however_long_the_wait():
    clock = SimpleNamespace(ms=0)
    pace = Pace(5, lambda: clock.ms)

    def allowed_at(ms):
        clock.ms = ms
        return sum(pace.allows() for _ in range(100))

    assert [allowed_at(ms) for ms in (0, 1000, 500, 60_000)] == [10, 5, 0, 10]


def test_an_overdraft_says_how_long_to_wait():
    pace = Pace(5, lambda: 0)
    assert (pace.overdraw(10), pace.overdraw(10)) == (0, 2)
