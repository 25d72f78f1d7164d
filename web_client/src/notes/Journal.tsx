import { Pencil, Plus, Trash2 } from "lucide-preact";
import { useFinder } from "../builder/useFinder";
import { Markdown } from "../markdown/Markdown";
import type { PageView } from "../protocol/handouts.gen";
import { canAct, isGm, seat, send, view } from "../session/store";
import { Button, Confirm, Menu, openDialog } from "../ui";
import { openPageEditor } from "./PageEditor";

const SEARCH_FROM_PAGES = 6;

/** The shared journal, or the private pages: a player's own, or for a GM everyone's. */
export function Journal({ shared }: { shared: boolean }) {
  const pages = Object.entries(view.value.journal ?? {}).filter(([, p]) => !!p.shared === shared);
  const { found, narrowed, controls } = useFinder(pages.reverse(), {
    noun: "the journal",
    wordsOf: ([, page]) => `${page.title} ${page.text} ${authorOf(page)}`,
    filters: {},
  });
  const privately = isGm.value
    ? "The players’ own pages. They are told that a GM can read them."
    : "No other player sees these pages. A GM can read them.";
  return (
    <div class="stack">
      <p class="muted small">
        {shared ? "Every player can read and write these pages, and so can a GM." : privately}
      </p>
      <div class="row">
        {(pages.length >= SEARCH_FROM_PAGES || narrowed) && controls}
        {(shared || !isGm.value) && (
          <Button icon={Plus} disabled={!canAct.value} onClick={() => openPageEditor({ shared })}>
            New page
          </Button>
        )}
      </div>
      {narrowed && found.length === 0 && <p class="muted">No page mentions that.</p>}
      <ul class="stack">
        {found.map(([id, page]) => (
          <Page key={id} id={id} page={page} />
        ))}
      </ul>
    </div>
  );
}

const authorOf = (page: PageView) => view.value.seats[page.author]?.name ?? "someone who has left";

function Page({ id, page }: { id: string; page: PageView }) {
  const { title, text, shared, revision = 0 } = page;
  const own = page.author === seat.value;
  const edit = () => openPageEditor({ page: id, title, text, shared, revision });
  const confirmDelete = () =>
    openDialog((close) => (
      <Confirm
        danger
        title={`Delete “${title}”?`}
        action="Delete page"
        onConfirm={() => send({ type: "retire_page", page: id })}
        onClose={close}
      >
        <p>Undo does not bring it back.</p>
      </Confirm>
    ));
  return (
    <li class="note">
      <p class="note-title" dir="auto">
        {title}
      </p>
      <Markdown text={text} />
      <div class="note-controls">
        <p class="grow muted small">
          Begun by <bdi>{own ? "you" : authorOf(page)}</bdi>
        </p>
        <Menu
          label={`More for ${title}`}
          size="small"
          disabled={!canAct.value}
          items={[
            (own || !!shared) && { label: "Edit", icon: Pencil, onSelect: edit },
            (own || isGm.value) && {
              label: "Delete",
              icon: Trash2,
              danger: true,
              onSelect: confirmDelete,
            },
          ]}
        />
      </div>
    </li>
  );
}
