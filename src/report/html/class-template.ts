const NAME = '{{#file}}<a href="feedback/{{file}}.html">{{name}}</a>{{/file}}{{^file}}{{name}}{{/file}}';
const BADGE = '<span class="badge {{verdict}}">{{verdict}}</span>';

const ROW = `<tr data-marks="{{marks}}" data-search="{{search}}"><th scope="row" data-value="{{name}}">${NAME}\
{{#late}} <span class="late">{{late}}</span>{{/late}}{{#remarks}}<small>{{.}}</small>{{/remarks}}</th>\
<td data-value="{{verdict}}">${BADGE}</td><td data-value="{{score}}">{{scoreText}}</td>\
<td data-value="{{slowest}}">{{slowestText}}</td>\
{{#means}}<td data-value="{{mean}}">{{meanText}}</td>{{/means}}<td data-value="{{passed}}"><span>{{passed}}/{{testCount}}</span>\
<svg viewBox="0 -.5 {{testCount}} 1" preserveAspectRatio="none" aria-hidden="true">\
{{#strokes}}<path class="{{kind}}" d="{{path}}"/>{{/strokes}}</svg></td></tr>`;

const ATTENTION = `{{#hasAttention}}<section class="card attention" aria-label="For your attention">
{{#unscored.length}}<details><summary>No score, for you to look at ({{unscored.length}})</summary>
<p class="muted">They are not counted as zeros, and are in none of the charts.</p>
<ul tabindex="0">{{#unscored}}<li>${BADGE} ${NAME}: {{cause}}</li>{{/unscored}}</ul></details>{{/unscored.length}}
{{#concerns}}<details><summary>{{title}} ({{lines.length}})</summary><ul tabindex="0">{{#lines}}<li>{{.}}</li>{{/lines}}</ul></details>{{/concerns}}
</section>{{/hasAttention}}`;

const TABLE = `<section class="card" id="students" aria-label="Students and tests">
<div class="tools" hidden><input type="search" placeholder="Search by name, id, team or language" aria-label="Search the students">
{{#filters}}<button class="{{mark}}" value="{{mark}}" aria-pressed="false" title="{{meaning}}">{{#isVerdict}}<i></i> {{/isVerdict}}{{mark}} <small>{{count}}</small></button>{{/filters}}
<output class="muted"></output></div>
<p class="legend muted">{{#legend}}<span><i class="{{verdict}}"></i> {{meaning}}</span> {{/legend}}</p>
<table><thead><tr>{{#headings}}<th scope="col"{{#isNumeric}} data-numeric{{/isNumeric}}><button>{{heading}}</button></th>{{/headings}}</tr></thead>
<tbody>{{#rows}}${ROW}
{{/rows}}</tbody></table><p class="readout muted">Point at a strip to name a test.</p></section>`;

const SIMILAR = `<section class="card" id="similar"><h2>Similar work</h2>
<p class="muted">The share is how much of the shorter program is also in the other, whatever their names, comments and layout.
Starter code, and what most of the class has, do not count. Read both before you conclude anything: this changes no score.</p>
{{#pairs}}<details class="pair"><summary><b>{{share}}</b> {{one}} <span class="muted">and</span> {{other}}</summary></details>{{/pairs}}
{{^pairs}}<p>No two submissions have half of their own code in common.</p>{{/pairs}}
{{#pairs.length}}<p class="muted">These are each student's closest matches. grades.csv lists up to ten for each.</p>{{/pairs.length}}</section>`;

const CHARTS = `<div class="charts" id="statistics">{{#charts}}<section class="card{{#isWide}} wide{{/isWide}}"><h2>{{heading}} <small>by number of students</small></h2><dl>
{{#bars}}<dt>{{label}}</dt><dd><progress max="{{most}}" value="{{count}}" aria-hidden="true"></progress><span>{{count}}</span></dd>{{/bars}}
</dl>{{#rest}}<p class="muted">{{rest}}</p>{{/rest}}</section>{{/charts}}</div>`;

export const CLASS_TEMPLATE = `<header><div><h1>{{problem}}</h1>{{#facts}}<p class="muted">{{.}}</p>{{/facts}}</div>
<div>{{#summary}}<p class="summary">Median <b>{{median}}</b>, mean <b>{{mean}}</b>, of {{scoredCount}} with a score</p>{{/summary}}
<nav><a href="#similar">Similar work ({{pairs.length}})</a> · <a href="#statistics">Statistics</a></nav></div></header>
${ATTENTION}
${TABLE}
${SIMILAR}
${CHARTS}`;
