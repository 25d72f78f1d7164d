/** Markdown is drawn as elements and never as HTML, so no text can become markup or a request. */
import "./markdown.css";
import { lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { portraitUrl } from "../map/addresses";
import { Dialog, openDialog } from "../ui";

const PICTURE = /^picture:([0-9a-f]{32})$/;
const WEB_LINK = /^(https?:\/\/|mailto:)/i;
const DEEPEST = 20;
const WRAPPERS = {
  paragraph: "p",
  blockquote: "blockquote",
  strong: "strong",
  em: "em",
  del: "del",
} as const;

export function Markdown({ text }: { text: string }) {
  const drawn = useMemo(() => {
    try {
      return draw(lexer(text, { gfm: true, breaks: true }), 0);
    } catch {
      return text; // thousands of nested quotations overflow the parser's stack
    }
  }, [text]);
  return <div class="markdown">{drawn}</div>;
}

const draw = (tokens: readonly Token[] | undefined, depth: number): ComponentChildren =>
  tokens?.map((token) => (depth > DEEPEST ? token.raw : drawOne(token as MarkedToken, depth + 1)));

function drawOne(token: MarkedToken, depth: number): ComponentChildren {
  const inside = (parent: { tokens?: Token[] }) => draw(parent.tokens, depth);
  switch (token.type) {
    case "paragraph":
    case "blockquote":
    case "strong":
    case "em":
    case "del": {
      const Wrapper = WRAPPERS[token.type];
      return (
        <Wrapper dir={token.type === "paragraph" ? "auto" : undefined}>{inside(token)}</Wrapper>
      );
    }
    case "heading":
      // The page's own outline stays as it is, whatever a note holds.
      return (
        <p class="markdown-heading" data-level={token.depth} dir="auto">
          {inside(token)}
        </p>
      );
    case "list": {
      const items = token.items.map((item, index) => (
        <li key={index}>
          {item.task && (item.checked ? "☑ " : "☐ ")}
          {inside(item)}
        </li>
      ));
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return <Table table={token} inside={inside} />;
    case "link":
      if (!WEB_LINK.test(token.href)) return token.raw;
      return (
        <a href={token.href} title={token.href} target="_blank" rel="noopener noreferrer">
          {inside(token)}
        </a>
      );
    case "image":
      return <Picture image={token} />;
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "text":
      return token.tokens ? inside(token) : token.text;
    case "escape":
      return token.text;
    case "br":
      return <br />;
    case "hr":
      return <hr />;
    case "space":
      return null;
    default:
      return <span class="markdown-raw">{token.raw}</span>;
  }
}

function Table(props: {
  table: Tokens.Table;
  inside: (cell: Tokens.TableCell) => ComponentChildren;
}) {
  const row = (Cell: "th" | "td", cells: Tokens.TableCell[], key = 0) => (
    <tr key={key}>
      {cells.map((cell, index) => (
        <Cell key={index} style={{ textAlign: cell.align }}>
          {props.inside(cell)}
        </Cell>
      ))}
    </tr>
  );
  return (
    <table>
      <thead>{row("th", props.table.header)}</thead>
      <tbody>{props.table.rows.map((cells, index) => row("td", cells, index))}</tbody>
    </table>
  );
}

function Picture({ image }: { image: Tokens.Image }) {
  const [, id] = PICTURE.exec(image.href) ?? [];
  const words = image.text || "A picture";
  if (!id) return <em class="muted">[{words}: not shown, since it is kept on another site]</em>;
  const enlarge = () =>
    openDialog((close) => (
      <Dialog title={words} size="large" onClose={close}>
        <img class="markdown-enlarged" src={portraitUrl(id)} alt="" />
      </Dialog>
    ));
  return (
    <button type="button" class="markdown-picture" title="Enlarge" onClick={enlarge}>
      <img src={portraitUrl(id)} alt={words} loading="lazy" />
    </button>
  );
}
