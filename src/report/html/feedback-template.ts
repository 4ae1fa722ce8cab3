function track(kind: string, title: string): string {
  return `<figure class="${kind}"><figcaption>${title}</figcaption><div class="board" role="img"></div>
<p class="status"></p><p class="moves" tabindex="0" role="group" aria-label="${title}, as letters"></p></figure>`;
}

const REPLAY = `<div class="replay" hidden>
<div class="tracks">${track('theirs', 'Your moves')}${track('shortest', 'A shortest solution')}</div>
<div class="controls">
<button class="restart">Restart</button><button class="back">Back</button><button class="play">Play</button><button class="step">Step</button>
<input type="range" min="0" aria-label="Moves made">
</div>
<p class="key muted"></p>
</div>`;

/** The first test's explanation is in the markup too, for viewers that run no scripts. */
const DETAIL = `<section class="detail card" aria-label="The chosen test">
<label class="picker" hidden>Test <select></select></label>
<div aria-live="polite">{{#first}}<noscript><p>Test {{id}}. The replay and the other tests need JavaScript.</p></noscript>
<h2 class="outcome">{{outcome}}</h2><p class="figures muted">{{figures}}</p><p class="message">{{message}}</p>
<div class="hints">{{#hints}}<p>{{.}}</p>{{/hints}}</div>{{/first}}</div>
${REPLAY}
<div class="call" hidden><h3>Call</h3><pre tabindex="0"></pre></div>
<div class="output" hidden><h3>Output</h3><pre tabindex="0"></pre></div>
<div class="stderr" hidden><h3>Standard error</h3><pre tabindex="0"></pre></div>
</section>`;

const GROUPS = `<section class="groups card" aria-label="Tests by group">{{#groups}}<div class="group">
<h2><span class="badge {{verdict}}">{{verdict}}</span> <span class="name">{{name}}{{#hidden}} <small>hidden</small>{{/hidden}}</span> <span>{{score}}</span></h2>
<p class="muted">{{passed}} passed{{#isAllOrNothing}} (worst counts){{/isAllOrNothing}}{{#figures}} · {{.}}{{/figures}}</p>
<div class="chips" data-tests="{{indices}}"></div>
</div>{{/groups}}</section>`;

export const FEEDBACK_TEMPLATE = `{{#hasSeveral}}<nav class="card" aria-label="Submissions">{{#submissions}}
<p><span class="badge {{verdict}}">{{verdict}}</span> <a href="#submission-{{index}}">{{name}}</a> {{score}}</p>
{{/submissions}}</nav>{{/hasSeveral}}
{{#submissions}}<article id="submission-{{index}}">
<header><div><p class="muted">{{problem}}</p><h1>{{name}}</h1><p class="muted">{{facts}}</p></div>
<p class="total"><strong>{{score}}</strong> <span class="badge {{verdict}}">{{verdictName}}</span></p></header>
{{#steps.length}}<section class="card"><h2>Your score</h2><ul class="steps">{{#steps}}<li>{{.}}</li>{{/steps}}</ul></section>{{/steps.length}}
{{#remarks}}<p class="remark">{{.}}</p>{{/remarks}}
{{#compilerOutput}}<details class="card"{{#failedToCompile}} open{{/failedToCompile}}><summary>Compiler output</summary><pre tabindex="0">{{compilerOutput}}</pre></details>{{/compilerOutput}}
{{#wasRun}}<div class="columns">${DETAIL}${GROUPS}</div>{{/wasRun}}
</article>{{/submissions}}`;
