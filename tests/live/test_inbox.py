from untold_server.live.table.inbox import Inbox


async def test_a_command_does_not_queue_behind_a_crowd_and_the_crowd_still_gets_in():
    inbox = Inbox(clock_ms=int)
    for name in ("join 1", "join 2", "join 3"):
        inbox.put(name, command=False)
    for name in ("attack", "pass"):
        inbox.put(name, command=True)
    order = [work.do for work in iter(inbox.take, None)]
    assert order == ["attack", "join 1", "pass", "join 2", "join 3"]
