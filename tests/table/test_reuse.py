from contextvars import copy_context

from untold_server.rules.table.reuse import MEMORY, MOST_REMEMBERED, Memory, reuse, reuse_each


@reuse
def boxed(value):
    return [value]


@reuse_each
def paired(subject, fact):
    return [subject, fact]


def with_memory(memory, work):
    def run():
        MEMORY.set(memory)
        return work()

    return copy_context().run(run)


def test_a_busy_table_does_not_push_out_what_a_quiet_one_remembers():
    quiet, busy, sheet = Memory(), Memory(), object()
    first = with_memory(quiet, lambda: boxed(sheet))
    with_memory(busy, lambda: [boxed(object()) for _ in range(3 * MOST_REMEMBERED)])
    assert with_memory(quiet, lambda: boxed(sheet)) is first
    assert len(busy.young) <= MOST_REMEMBERED


def test_a_result_is_forgotten_only_after_a_generation_unused():
    memory, used, unused = Memory(), object(), object()
    kept, dropped = with_memory(memory, lambda: (boxed(used), boxed(unused)))
    for _ in range(2):
        memory.age()
        assert with_memory(memory, lambda: boxed(used)) is kept
    assert with_memory(memory, lambda: boxed(unused)) is not dropped


def test_only_the_subject_whose_fact_changed_is_built_again():
    subjects, facts = {"a": "Wren", "b": "Ismay"}, {"a": 1, "b": 2, "unseen": 3}
    before = paired(subjects, facts)
    assert paired(subjects, facts | {"unseen": 4}) is before
    after = paired(subjects, facts | {"b": 5})
    assert after == {"a": ["Wren", 1], "b": ["Ismay", 5]}
    assert after["a"] is before["a"]
    assert before["b"] == ["Ismay", 2]
    assert paired(subjects, facts) == before
