from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from untold_protocol.feed import FeedItem, Mark
from untold_protocol.history import Tally, Totals
from untold_server.live.history import markdown

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TRICKS = [*"\\`*_{}[]()<>#+-.!|~&=:;\n\t \"'$1aw/", "1. ", "2) ", "---", "    ", "&amp;", "<b>"]
users_words = st.lists(st.sampled_from(TRICKS), min_size=1).map("".join).filter(str.strip)


def structure(text):
    return [token.type for token in READER.parse(text)]


def words(text):
    inline = [token for token in READER.parse(text) if token.type == "inline"]
    return [[(child.type, child.content) for child in token.children] for token in inline]


def document(typed):
    tally = Tally("id", typed, "party", 1, 2, (0,) * 20)
    return markdown.totals(Totals((tally,))) + markdown.account(
        [
            FeedItem("", 0, "play", typed),
            FeedItem("a", 0, "say", typed, speaker="GM", said=typed),
            FeedItem("b", 0, "turn", typed, mark=Mark("round", typed)),
        ]
    )


@settings(derandomize=True, max_examples=200, deadline=None)
@given(users_words)
@example("![x](http://example.org/x.png) <script>alert(1)</script>")
@example("Wren\n\n# Round 9\n| a | b |")
@example("[ref]: http://example.org")
def test_whatever_users_type_reads_back_as_those_words(typed):
    line = " ".join(typed.split())
    expected = [
        [("text", line)] if inline == [("text", "harmless")] else inline
        for inline in words(document("harmless"))
    ]
    assert structure(document(typed)) == structure(document("harmless"))
    assert words(document(typed)) == expected


def test_an_address_does_not_become_a_link():
    escaped = markdown.plain("See www.example.org, https://example.org or me@example.org.")
    assert escaped == r"See www\.example\.org, https\://example\.org or me\@example\.org."


def test_ordinary_sentences_are_left_readable():
    sentence = "Wren attacks Bandit (Dagger): 17 against 12, a hit! It's off-balance."
    assert markdown.plain(sentence) == sentence
