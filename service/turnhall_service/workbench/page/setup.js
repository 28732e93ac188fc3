/** The form that deals a new match: its game, seats, options and seed. */

import { fill, make } from "./dom.js";

export function showSetup(form, { games, ruleset, setup }, send) {
  fill(form, [games, ruleset, setup], () => {
    const game = choice(
      games.map(({ id, title }) => [id, title]),
      ruleset.id,
    );
    game.onchange = () => send({ type: "Deal", game: game.value });

    // A save may have narrowed the range, and the count that was dealt is then not in it.
    const { minSeats, maxSeats } = ruleset;
    const counts = range(maxSeats + 1).slice(minSeats);
    const seats = choice(
      counts.map((n) => [n, n]),
      counts.includes(setup.seats) ? setup.seats : minSeats,
    );

    const chosen = { ...setup.options };
    const seatOptions = make("div");
    seats.onchange = () => {
      const ofSeat = (seat) =>
        ruleset.seatOptions.map((option) => optionField(option, `${option.name}@${seat}`, chosen));
      seatOptions.replaceChildren(...range(Number(seats.value)).flatMap(ofSeat));
    };
    seats.onchange();

    const seed = make("input", { value: setup.seed, autocomplete: "off" });
    const newSeed = make("button", {}, "New seed");
    form.onsubmit = (event) => {
      event.preventDefault();
      const offered = Object.entries(chosen).filter(([name]) => form.elements.namedItem(name));
      send({
        type: "Deal",
        game: ruleset.id,
        seats: Number(seats.value),
        options: Object.fromEntries(offered),
        seed: event.submitter === newSeed ? "" : seed.value,
      });
    };
    return [
      ...(games.length > 1 ? [field("Game", game)] : []),
      field("Seats", seats),
      ...ruleset.options.map((option) => optionField(option, option.name, chosen)),
      seatOptions,
      field("Seed", seed),
      make("p", {}, make("button", { className: "primary" }, "Deal"), newSeed),
    ];
  });
}

/** `chosen` holds only what differs from the default, so that a default can be edited. */
function optionField(option, name, chosen) {
  const control = controlFor(option, chosen[name] ?? option.defaultValue);
  control.name = name;
  control.oninput = () => {
    chosen[name] = control.type === "checkbox" ? String(control.checked) : control.value;
    if (chosen[name] === option.defaultValue) delete chosen[name];
  };
  return field(name.replace("@", ", seat "), control, option.help);
}

function controlFor(option, value) {
  switch (option.type) {
    case "OPTION_TYPE_FLAG":
      return make("input", { type: "checkbox", checked: value === "true" });
    case "OPTION_TYPE_NUMBER":
      return make("input", { type: "number", min: option.minValue, max: option.maxValue, value });
    case "OPTION_TYPE_CHOICE":
      return choice(
        option.choices.map((each) => [each, each]),
        value,
      );
    default:
      return make("input", { value, autocomplete: "off" });
  }
}

function choice(pairs, chosen) {
  const options = pairs.map(([value, text]) => new Option(text, value, false, value === chosen));
  return make("select", {}, ...options);
}

function field(label, control, title = "") {
  return make("label", { title }, make("span", {}, label), control);
}

function range(length) {
  return Array.from({ length }, (_, index) => index);
}
