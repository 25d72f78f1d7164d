from types import SimpleNamespace

from untold_server.live.session.rate_limit import RateLimit


def test_a_burst_is_two_seconds_worth_however_long_the_wait():
    clock = SimpleNamespace(ms=0)
    rate_limit = RateLimit(5, lambda: clock.ms)

    def allowed_at(ms):
        clock.ms = ms
        return sum(rate_limit.allows() for _ in range(100))

    assert [allowed_at(ms) for ms in (0, 1000, 500, 60_000)] == [10, 5, 0, 10]


def test_an_overdraft_says_how_long_to_wait():
    rate_limit = RateLimit(5, lambda: 0)
    assert (rate_limit.overdraw(10), rate_limit.overdraw(10)) == (0, 2)
