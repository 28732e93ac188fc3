// A game's picture on the home page: how it begins, or else its initial.

import "turnhall/board";
import { h } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { create, ItemKind, MatchSchema, type Ruleset, type Scene } from "turnhall";
import { reader, serverUrl } from "../service/client.ts";

type Openings = Map<string, Scene | undefined>;

const WORDY = [ItemKind.TEXT, ItemKind.COUNTER];

let fetched: Openings | undefined;

/** The page does not wait for these, since the server may have to draw them all first. */
export function useOpenings(): Openings {
  const [openings, setOpenings] = useState(fetched);
  useEffect(() => {
    if (fetched) return;
    reader()
      .listRulesets({ withScene: true })
      .then(({ rulesets }) => {
        fetched = new Map(rulesets.map(({ id, scene }) => [id, scene]));
        setOpenings(fetched);
      })
      .catch(() => {}); // The initials serve.
  }, []);
  return openings ?? new Map();
}

export function Opening({ ruleset, scene }: { ruleset: Ruleset; scene: Scene | undefined }) {
  const box = useRef<HTMLSpanElement>(null);
  // Dozens of boards have thousands of cells, so each is drawn when it comes near the screen.
  const [near, setNear] = useState(false);
  useEffect(() => {
    const watcher = new IntersectionObserver(
      (sightings) => sightings.some((each) => each.isIntersecting) && setNear(true),
      { rootMargin: "200px" },
    );
    if (box.current) watcher.observe(box.current);
    return () => watcher.disconnect();
  }, []);
  const match = useMemo(() => scene && create(MatchSchema, { scene: essence(scene) }), [scene]);

  return (
    <span class="opening" ref={box} aria-hidden="true">
      {match?.scene?.zones.length && near ? (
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
