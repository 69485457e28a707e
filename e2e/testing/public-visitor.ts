import { newProfile } from './chromium.ts';

/** Opens public pages, each in a fresh profile. `surroundings` gives the browser and the server's address. */
export function publicVisitor(surroundings) {
  const [contexts, problems] = [[], []];

  /** `alter` maps patterns of addresses to functions that change the server's answer on its way. */
  async function visit(path, { alter = {}, ...options } = {}) {
    const { browser, url } = surroundings();
    const context = await newProfile(browser, { baseURL: url, locale: 'en-GB', ...options });
    contexts.push(context);
    await context.exposeFunction('reportViolation', (text) => problems.push(text));
    await context.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) =>
        window.reportViolation(`${event.violatedDirective} ${event.blockedURI}`),
      ),
    );
    context.on('weberror', (error) => problems.push(error.error().message));
    context.on('dialog', (dialog) => problems.push(dialog.message()));
    for (const [pattern, change] of Object.entries(alter)) {
      await context.route(pattern, async (route) => {
        const response = await route.fetch();
        const isJson = response.headers()['content-type'].includes('json');
        await route.fulfill({
          response,
          ...(isJson ? { json: change(await response.json()) } : { body: change(await response.body()) }),
        });
      });
    }
    const page = await context.newPage();
    await page.goto(path);
    return page;
  }

  /** Closes the pages, and gives every error, dialogue and breach of the content security policy that they had. */
  async function leave() {
    for (const context of contexts.splice(0)) {
      // The pages poll, and an answer that is being changed as its page closes would throw outside the test.
      await context.unrouteAll({ behavior: 'ignoreErrors' });
      await context.close();
    }
    return problems.splice(0);
  }

  return { visit, leave };
}

/** Of the listed checks, in order. */
export const statesOf = (page) =>
  page.locator('.checks > li').evaluateAll((items) => items.map((item) => item.dataset.check));

/** Details are built when opened, and may hold further ones. */
export async function unfold(page) {
  for (let depth = 0; depth < 3; depth++) {
    await page.evaluate(async () => {
      for (const details of document.querySelectorAll('details')) details.open = true;
      await new Promise((resolve) => setTimeout(resolve, 50));
    });
  }
}
