from tests.support.table import MemoryTable


def play_a_request_and_its_answer():
    table = MemoryTable("epoch")
    ana = table.join("Ana")
    ana.do("add_character", template="wren")
    ana.do("ask_undo")
    [request] = table.gm.view["requests"]
    table.gm.do("answer_request", request=request, allow=True)
    return table
