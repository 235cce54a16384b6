import { face } from "./cards.js";

const fan = ["Ts", "Jh", "Qc", "Kd", "As"].map((card, owner) => face({ card, owner }));
document.querySelector(".fan").append(...fan);

// The choices go in the address, which spares the server a parser for forms.
const form = document.querySelector("form");
form.method = "post";
form.onsubmit = () => (form.action = `/tables?${new URLSearchParams(new FormData(form))}`);
