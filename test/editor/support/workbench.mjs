import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const ATTEMPTS = 20;

/** Drives the editor as a user does, through its keyboard and what it draws. */
export class Workbench {
  constructor(session) {
    Object.assign(this, session);
  }

  async #quickInput(text) {
    const input = this.page.locator('.quick-input-box input');
    if (!(await input.isVisible())) {
      await this.page.evaluate('document.activeElement?.tagName === "IFRAME" && document.activeElement.blur()');
      await this.page.keyboard.press('F1');
    }
    await input.fill(text, { timeout: 3000 });
  }

  /** Retypes until the row shows: Enter alone would run a "similar" entry while the extension still loads. */
  async #choose(text, label) {
    const name = this.page.locator('.label-name').getByText(label, { exact: true });
    const row = this.page.locator('.quick-input-list .monaco-list-row').filter({ has: name }).first();
    for (let attempt = 1; ; attempt++) {
      try {
        await this.#quickInput(text);
        return await row.click({ timeout: 3000 });
      } catch (error) {
        if (attempt === ATTEMPTS) throw error;
        await this.page.keyboard.press('Escape');
      }
    }
  }

  runCommand(title) {
    return this.#choose(`>${title}`, title);
  }

  async openFile(file) {
    // Until the editor knows the extension, it opens a code object as text.
    await this.logOnceItHas(/ROCm Lens \d/);
    const name = path.basename(file);
    await this.#choose(file, name);
    await this.page.locator(`.editor-group-container.active .tab.active[data-resource-name="${name}"]`).waitFor();
  }

  /** Puts the cursor at a 1-based line and column of the active editor. */
  async goTo(line, column = 1) {
    await this.#quickInput(`:${line}:${column}`);
    await this.page
      .locator('.quick-input-list')
      .getByText(new RegExp(`line ${line}\\b`, 'i'))
      .waitFor();
    await this.page.keyboard.press('Enter');
    await this.page.locator('.editor-group-container.active .monaco-editor.focused').waitFor();
  }

  /** The text of the hover at a place, once it matches. It includes any diagnostic there. */
  async hover(line, column, expected) {
    const content = this.page.locator('.monaco-hover:not(.hidden) .monaco-hover-content').filter({ hasText: expected });
    for (let attempt = 1; ; attempt++) {
      await this.goTo(line, column);
      await this.page.keyboard.press('Control+K');
      await this.page.keyboard.press('Control+I');
      try {
        return await content.first().innerText({ timeout: 3000 });
      } catch (error) {
        if (attempt === ATTEMPTS) throw error;
        await this.page.keyboard.press('Escape');
      }
    }
  }

  /** The rows that the Problems view draws now. "None" and "not yet" look alike, so poll. */
  async problems() {
    if (!(await this.page.locator('.markers-panel').isVisible())) {
      await this.runCommand('Problems: Focus on Problems View');
    }
    const rows = await this.page.locator('.markers-panel .monaco-list-rows > .monaco-list-row').evaluateAll((all) =>
      all.map((row) => ({
        index: Number(row.dataset.index),
        level: row.getAttribute('aria-level'),
        texts: ['.label-name', '.marker-message', '.marker-code'].map((part) => row.querySelector(part)?.textContent),
      })),
    );
    let file;
    return rows
      .sort((a, b) => a.index - b.index)
      .flatMap(({ level, texts: [name, message, code] }) => {
        if (level === '1') file = name;
        return level === '2' ? [{ file, message, rule: code?.replace(/[()]/g, '') }] : [];
      });
  }

  /** The document of the visible webview or custom editor. */
  webview() {
    return this.page.locator('iframe.webview.ready:visible').last().contentFrame().frameLocator('#active-frame');
  }

  /** The lines of the extension's log channel, once one of them matches. */
  async logOnceItHas(expected) {
    const logs = path.join(this.home, 'data/logs');
    for (let waited = 0; waited < 60_000; waited += 100) {
      const files = fs.readdirSync(logs, { recursive: true }).filter((name) => name.endsWith('ROCm Lens.log'));
      const lines = files.flatMap((name) => fs.readFileSync(path.join(logs, name), 'utf8').trim().split('\n'));
      if (lines.some((line) => expected.test(line))) return lines;
      await this.page.waitForTimeout(100);
    }
    throw new Error(`the log never matched ${expected}`);
  }

  /** The ids of the language servers that this editor has running. */
  serverProcesses() {
    return execFileSync('ps', ['-axww', '-o', 'pid=,args='], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.includes(this.home) && line.includes('dist/server.js'))
      .map((line) => Number.parseInt(line, 10));
  }

  async setTheme(kind) {
    const themed = this.page.locator(`.monaco-workbench.${kind === 'dark' ? 'vs-dark' : 'vs'}`);
    if ((await themed.count()) === 0) await this.runCommand('Preferences: Toggle between Light/Dark Themes');
    await themed.waitFor();
  }
}
