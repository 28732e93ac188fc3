// Turns Markdown's tokens straight into elements. No HTML is ever parsed, so none can be injected.

import { Lexer, type MarkedToken, type Token } from "marked";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

/** Leaves out a leading title, which the page has shown already. */
export function Markdown({ text }: { text: string }) {
  const content = useMemo(() => all(Lexer.lex(text.replace(/^# .*/, ""))), [text]);
  return <div class="prose">{content}</div>;
}

const all = (tokens: Token[]) => tokens.map((token) => one(token as MarkedToken));

function one(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "heading":
      return token.depth <= 2 ? <h3>{all(token.tokens)}</h3> : <h4>{all(token.tokens)}</h4>;
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "blockquote":
      return <blockquote>{all(token.tokens)}</blockquote>;
    case "list": {
      const items = token.items.map((item) => <li>{all(item.tokens)}</li>);
      return token.ordered ? <ol start={token.start || 1}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return (
        <div class="scrolls">
          <table>
            <thead>
              <tr>
                {token.header.map((cell) => (
                  <th>{all(cell.tokens)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {token.rows.map((row) => (
                <tr>
                  {row.map((cell, column) => (
                    <td data-heading={token.header[column]?.text}>
                      <div>{all(cell.tokens)}</div>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      );
    case "code": {
      const columns = Math.max(...token.text.split("\n").map((line) => line.length));
      return (
        <pre class="scrolls" style={{ "--columns": columns }}>
          {token.text}
        </pre>
      );
    }
    case "codespan":
      return <code>{token.text}</code>;
    case "strong":
      return <strong>{all(token.tokens)}</strong>;
    case "em":
      return <em>{all(token.tokens)}</em>;
    case "del":
      return <del>{all(token.tokens)}</del>;
    case "link":
      if (!/^https?:\/\//i.test(token.href)) return all(token.tokens);
      return (
        <a href={token.href} target="_blank" rel="noreferrer">
          {all(token.tokens)}
        </a>
      );
    case "text":
      return token.tokens ? all(token.tokens) : token.text;
    case "image":
    case "escape":
      return token.text;
    case "br":
      return <br />;
    case "hr":
      return <hr />;
    case "space":
    case "def":
      return null;
    default:
      return token.raw;
  }
}
