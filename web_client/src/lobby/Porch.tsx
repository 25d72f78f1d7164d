import "./lobby.css";
import { Moon, Sun } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { isDark, switchTheme } from "../session/preferences";
import { IconButton } from "../ui";

/** The frame of every page outside a table. */
export function Porch({ wide, children }: { wide?: boolean; children: ComponentChildren }) {
  return (
    <div class="porch">
      <header class="porch-head">
        <a class="brand" href="./">
          <span class="brand-mark" />
          Untold Table
        </a>
        <IconButton
          icon={isDark() ? Sun : Moon}
          label={isDark() ? "Light theme" : "Dark theme"}
          onClick={switchTheme}
        />
      </header>
      <main class={wide ? "porch-wide" : "porch-narrow"}>{children}</main>
    </div>
  );
}
