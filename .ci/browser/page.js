// Uses the HTML report as a team lead would: node page.js PAGE LIST, where LIST is what list --json printed.
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const address = pathToFileURL(process.argv[2]).href;
const { handoffs } = JSON.parse(readFileSync(process.argv[3], "utf8"));
const standings = ["open", "blocked", "overtaken", "closed", "invalid", "not checked"];
const wide = { width: 1280, height: 900 };
const narrow = { width: 390, height: 844 };

const withStanding = (standing, entries = handoffs) => entries.filter(entry => entry.standing === standing);
const repositoryOf = entry => entry.file.split("/")[0];
const namesOf = entries => entries.map(entry => entry.file.slice(entry.file.indexOf("/") + 1)).sort();
const shown = async page => (await page.locator("article:visible .topic > code").allTextContents()).sort();

async function countsAreThoseOfList(page) {
  assert.deepEqual(await shown(page), namesOf(handoffs));
  assert.deepEqual(await page.locator(".tiles button").allTextContents(), standings.map(s => `${withStanding(s).length} ${s}`));
  for (const name of new Set(handoffs.map(repositoryOf))) {
    const own = handoffs.filter(entry => repositoryOf(entry) === name);
    const counts = standings.filter(s => withStanding(s, own).length).map(s => `${withStanding(s, own).length} ${s}`);
    assert.deepEqual(await page.locator(".repository > summary", { hasText: name }).locator("[data-tone]").allTextContents(), counts);
  }
}

async function rowsSayWhatListDoes(page) {
  for (const entry of [...withStanding("open"), ...withStanding("blocked")]) {
    assert.equal(await page.locator("article", { hasText: namesOf([entry])[0] }).locator("dd").first().textContent(), entry.next_step);
  }
  const text = await page.locator("body").innerText();
  for (const wanted of ["Waiting for the sandbox key", "Partial refunds", "9 days old", "--max-warnings allows 0"]) {
    assert.ok(text.includes(wanted), `the page lacks "${wanted}"`);
  }
  assert.doesNotMatch(await page.content(), /marmalade|Round the invoice totals/, "the page repeats an injection, or a step that is done");
  assert.equal(await page.locator("dd bdi", { hasText: "Redis" }).evaluate(step => getComputedStyle(step).direction), "rtl");
}

async function filterWorks(page) {
  for (const standing of standings) {
    await page.locator(`.tiles [value="${standing}"]`).click();
    assert.deepEqual(await shown(page), namesOf(withStanding(standing)));
  }
  await page.getByRole("button", { name: "vague_next_step" }).click();
  assert.deepEqual(await shown(page), ["handoffs/basket.md"]);
  await page.getByRole("button", { name: "Show all" }).click();
  await page.getByRole("searchbox").fill("SANDBOX billing");
  assert.deepEqual(await shown(page), ["handoffs/refunds.md"]);
  await page.getByRole("button", { name: "Show all" }).click();
  assert.deepEqual(await shown(page), namesOf(handoffs));
}

async function nothingScrollsSideways(page) {
  const tooWide = await page.evaluate(() => {
    document.querySelectorAll("details").forEach(details => (details.open = true));
    const overflows = element => element.scrollWidth > element.clientWidth + 1 || element.getBoundingClientRect().right > innerWidth;
    return [...document.querySelectorAll("html, body *")].filter(overflows).map(element => element.outerHTML.slice(0, 80));
  });
  assert.deepEqual(tooWide, []);
}

async function visit(browser, options, ...steps) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("console", message => faults.push(message.text()));
  page.on("pageerror", error => faults.push(error.message));
  page.on("request", request => request.url() === address || faults.push(`a request for ${request.url()}`));
  await page.goto(address);
  for (const step of steps) await step(page);
  assert.deepEqual(faults, []);
  await page.close();
}

async function main() {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    for (const [size, viewport] of process.env.SHOTS ? Object.entries({ wide, narrow }) : []) {
      for (const colorScheme of ["light", "dark"]) {
        const path = `${process.env.SHOTS}/${size}-${colorScheme}.png`;
        await visit(browser, { viewport, colorScheme }, page => page.screenshot({ path, fullPage: true }));
      }
    }
    await visit(browser, { viewport: wide, javaScriptEnabled: false }, countsAreThoseOfList);
    await visit(browser, { viewport: wide }, countsAreThoseOfList, rowsSayWhatListDoes, filterWorks);
    await visit(browser, { viewport: narrow }, filterWorks, nothingScrollsSideways);
    console.log(`Chromium ${browser.version()} counted and filtered ${handoffs.length} handoffs, and scrolls only downwards at 390 px`);
  } finally {
    await browser.close();
  }
}

main();
