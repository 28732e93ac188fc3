import type { ComponentChildren } from "preact";

interface GuideStepProps {
  title: string;
  picture: ComponentChildren;
  children: ComponentChildren;
}

/** One step of a game's "How to play". The picture only repeats what the words say. */
export function GuideStep({ title, picture, children }: GuideStepProps) {
  return (
    <section class="guide-step">
      <h3>{title}</h3>
      <figure aria-hidden="true">{picture}</figure>
      <div>{children}</div>
    </section>
  );
}
