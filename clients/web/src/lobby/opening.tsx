// A game's picture on the home page: how it begins, or else its initial.

import "turnhall/board";
import { h } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { create, ItemKind, MatchSchema, type Ruleset, type Scene } from "turnhall";
import { reader, serverUrl } from "../service/client.ts";

type Openings = Map<string, Scene | undefined>;

const WORDY = [ItemKind.TEXT, ItemKind.COUNTER];

let openings: Promise<Openings> | undefined;

/** Asks once for them all. If that fails, the initials serve until the next visit. */
function fetchOpenings(): Promise<Openings> {
  openings ??= reader()
    .listRulesets({ withScene: true })
    .then(
      ({ rulesets }) => new Map(rulesets.map(({ id, scene }) => [id, scene])),
      () => {
        openings = undefined;
        return new Map();
      },
    );
  return openings;
}

export function Opening({ ruleset }: { ruleset: Ruleset }) {
  const box = useRef<HTMLSpanElement>(null);
  // Dozens of boards have thousands of cells, so each is drawn when it comes near the screen.
  const [scene, setScene] = useState<Scene>();
  useEffect(() => {
    const watcher = new IntersectionObserver(
      async (sightings) => {
        if (!sightings.some((each) => each.isIntersecting)) return;
        setScene((await fetchOpenings()).get(ruleset.id));
      },
      { rootMargin: "100px" },
    );
    if (box.current) watcher.observe(box.current);
    return () => watcher.disconnect();
  }, [ruleset.id]);
  const match = useMemo(() => scene && create(MatchSchema, { scene: essence(scene) }), [scene]);

  return (
    <span class="opening" ref={box} aria-hidden="true">
      {match?.scene?.zones.length ? (
        h("turnhall-board", { server: serverUrl, match, inert: true })
      ) : (
        <span class="initial" style={{ "--hue": hueOf(ruleset.id) }}>
          {[...ruleset.title][0]}
        </span>
      )}
    </span>
  );
}

/** At this size words cannot be read, and a board says more than what lies round it. */
function essence(scene: Scene): Scene {
  const boards = scene.zones.filter((zone) => zone.places.length > 0);
  const groups = scene.zones
    .map((zone) => ({ ...zone, items: zone.items.filter(({ kind }) => !WORDY.includes(kind)) }))
    .filter((zone) => zone.items.length > 0);
  const zones = boards.length > 0 ? boards.slice(0, 1) : groups;
  return { ...scene, zones: zones.map((zone) => ({ ...zone, label: "", columns: [], rows: [] })) };
}

const hueOf = (id: string) =>
  [...id].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 0);
