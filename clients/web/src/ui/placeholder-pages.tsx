import type { ComponentChildren } from "preact";
import { HOME, useTitle } from "../browser/routes.ts";

export function ErrorPage({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <section class="centred panel">
      <h1>{title}</h1>
      <p role="alert">{children}</p>
      <a class="button" href={HOME}>
        Back to the hall
      </a>
    </section>
  );
}

export function NoSuchPlayer() {
  return (
    <ErrorPage title="No such player">
      The link may have been cut short, or its player has left this site.
    </ErrorPage>
  );
}

export function Loading({ children }: { children?: string | undefined }) {
  return (
    <p class="centred loading" role="status">
      {children || "Loading…"}
    </p>
  );
}
