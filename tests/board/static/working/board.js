export default class extends HTMLElement {
  set match(match) {
    const buttons = match.legalMoves.map((move) => {
      const button = document.createElement("button");
      button.textContent = `Take ${move.notation}`;
      button.onclick = () => this.dispatchEvent(new CustomEvent("move", { detail: move }));
      return button;
    });
    this.replaceChildren(...buttons);
  }
}
