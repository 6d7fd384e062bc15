// Conveniences only: the server holds all the state, so a reload loses nothing that was sent.
const form = document.getElementById("form");
const data = form.elements.data;

function readChosenFile() {
  const isTooLarge = data.files[0]?.size > data.dataset.megabytes * 2 ** 20;
  data.setCustomValidity(isTooLarge ? data.dataset.tooLarge : "");
  if (data.files.length) form.requestSubmit(document.getElementById("read"));
}
data.addEventListener("change", readChosenFile);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length || event.target === form.elements.roster) return;
  event.preventDefault();
  if (data.matches(":disabled")) return;
  data.files = event.dataTransfer.files;
  readChosenFile();
});

// A file that was made before a change must not be taken for one made after it.
form.addEventListener("input", () => {
  for (const link of document.querySelectorAll("a.made")) {
    const button = Object.assign(document.createElement("button"), { name: "action", value: link.id.slice(4) });
    button.append(link.textContent);
    link.replaceWith(button);
  }
});

const progress = document.getElementById("progress");
async function follow(shown) {
  const html = await (await fetch("/progress")).text();
  if (!html) {
    sessionStorage.hasWaited = "yes";
    return location.reload();
  }
  // Only on a change, or a screen reader would repeat it.
  if (html !== shown) progress.innerHTML = html;
  setTimeout(follow, 500, html);
}
if (progress) follow();
else if (sessionStorage.hasWaited) {
  delete sessionStorage.hasWaited;
  document.getElementById("status").scrollIntoView();
  document.getElementById(document.querySelector("[data-fetch]")?.dataset.fetch)?.click();
}
