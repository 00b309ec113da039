// Users' text enters the page only as text nodes, or inside a frame that runs no script.

const forms = [...document.forms];

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function showTab() {
  const shown = forms.find((form) => location.hash === `#${form.dataset.path}`) ?? forms[0];
  for (const form of forms) {
    form.hidden = form !== shown;
    document.querySelector(`nav a[href="#${form.dataset.path}"]`).ariaCurrent = form === shown;
  }
}

async function post(path, body, headers, signal) {
  const token = document.querySelector("#token").value.trim();
  if (token) headers.Authorization = `Bearer ${token}`;
  const response = await fetch(path, { method: "POST", body, headers, signal });
  if (response.ok) return response;
  if (response.status === 401) {
    document.querySelector("#sign-in").hidden = false;
    throw new Error("Enter the service's token above, and try again.");
  }
  if (response.status === 413) throw new Error("That is more than the service takes at once. Send less.");
  const { detail } = await response.json();
  throw new Error(Array.isArray(detail) ? detail.map((problem) => problem.msg).join(" ") : detail);
}

async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece; !(piece = await reader.read()).done; ) {
    const parts = (rest + piece.value).split("\n");
    rest = parts.pop();
    yield* parts.map((line) => JSON.parse(line));
  }
}

function download(label, name, content) {
  return element("a", { download: name, href: URL.createObjectURL(new Blob([content])) }, label);
}

function report({ html, workpaper }) {
  const downloads = element("p", { className: "downloads" }, download("Download the report", "report.html", html));
  if (workpaper) {
    const bytes = Uint8Array.from(atob(workpaper), (letter) => letter.charCodeAt(0));
    downloads.append(download("Download the workpaper", "workpaper.xlsx", bytes));
  }
  // Without this, a link within the report would resolve against this page and load it in the frame.
  const srcdoc = html.replace("<head>", '<head><base href="about:srcdoc">');
  const frame = element("iframe", { title: "Report", sandbox: "allow-same-origin", srcdoc });
  frame.onload = () => {
    const { body } = frame.contentDocument;
    new ResizeObserver(() => (frame.style.height = `${body.offsetHeight + 2}px`)).observe(body);
  };
  return [downloads, frame];
}

async function upload(form, signal, showStep) {
  const body = new FormData();
  for (const [name, value] of new FormData(form)) {
    if (value.name ?? value) body.append(name, value);
  }
  const response = await post(form.dataset.path, body, { Accept: "application/x-ndjson" }, signal);
  for await (const message of lines(response)) {
    if (message.error) throw new Error(message.error);
    if (message.result) return report(message);
    showStep(message);
  }
  throw new Error("The service stopped before it had an answer. Try again.");
}

function marked(text, spans) {
  const letters = [...text]; // offsets count code points
  const parts = [];
  let at = 0;
  for (const { start, end } of spans.filter(Boolean).sort((a, b) => a.start - b.start)) {
    if (start < at) continue;
    parts.push(letters.slice(at, start).join(""), element("mark", {}, letters.slice(start, end).join("")));
    at = end;
  }
  return element("figure", {}, ...parts, letters.slice(at).join(""));
}

async function judge(form, signal) {
  const pair = Object.fromEntries(new FormData(form));
  const response = await post("judge", JSON.stringify(pair), { "Content-Type": "application/json" }, signal);
  const { label, probabilities, plausibility_name: plausibility, reason, links } = await response.json();
  const sides = ["premise", "hypothesis"].map((side) => marked(pair[side], links.map((link) => link[side])));
  const header = element(
    "header",
    {},
    element("h2", { className: label }, label[0].toUpperCase() + label.slice(1)),
    element("span", { className: "quiet" }, `confidence ${Math.round(100 * probabilities[label])}% · ${plausibility}`),
  );
  const texts = element("div", { className: "sides" }, ...sides);
  return [element("article", { className: "card" }, header, element("p", {}, reason), texts)];
}

function wire(form) {
  form.append(document.querySelector("#outcome").content.cloneNode(true));
  const [submit, working, warning, answer] = ["button", ".working", ".warning", ".answer"].map((part) =>
    form.querySelector(part),
  );
  const showStep = ({ step, done, total }) => {
    const bar = element("progress", total ? { max: total, value: done } : {});
    working.querySelector("progress").replaceWith(bar);
    working.querySelector("span").textContent = step;
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const stopper = new AbortController();
    working.querySelector("button").onclick = () => stopper.abort();
    for (const link of answer.querySelectorAll("a")) URL.revokeObjectURL(link.href);
    answer.replaceChildren();
    showStep({ step: "Working" });
    [submit.disabled, working.hidden, warning.hidden] = [true, false, true];
    try {
      const send = form.dataset.path === "judge" ? judge : upload;
      answer.append(...(await send(form, stopper.signal, showStep)));
    } catch (error) {
      warning.textContent = error instanceof TypeError ? "The service cannot be reached. Is it running?" : error.message;
      warning.hidden = stopper.signal.aborted;
    }
    [submit.disabled, working.hidden] = [false, true];
  };
}

// A file dropped anywhere counts: the browser would otherwise leave the page to show it.
document.ondragover = (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
};
document.ondrop = (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const input = document.querySelector("form:not([hidden]) input[type=file]");
  if (input) input.files = event.dataTransfer.files;
};
window.onhashchange = showTab;
forms.forEach(wire);
showTab();
