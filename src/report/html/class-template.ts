const NAME = '{{#file}}<a href="feedback/{{file}}.html">{{name}}</a>{{/file}}{{^file}}{{name}}{{/file}}';
const BADGE = '<span class="badge {{verdict}}">{{verdict}}</span>';

const ROW = `<tr><th scope="row" data-value="{{name}}">${NAME}{{#late}} <span class="late">late</span>{{/late}}\
{{#twins}}<small>Identical to {{twins}}</small>{{/twins}}</th>\
<td data-value="{{verdict}}">${BADGE}</td><td data-value="{{score}}">{{scoreText}}</td>\
<td data-value="{{slowest}}">{{slowestText}}</td>\
{{#means}}<td data-value="{{mean}}">{{meanText}}</td>{{/means}}<td data-value="{{passed}}">\
<svg viewBox="0 -.5 {{testCount}} 1" preserveAspectRatio="none" role="img" aria-label="{{passed}} of {{testCount}} passed">\
{{#strokes}}<path class="{{kind}}" d="{{path}}"/>{{/strokes}}</svg></td></tr>`;

export const CLASS_TEMPLATE = `<header><div><p class="muted">Class results</p><h1>{{problem}}</h1><p class="muted">{{facts}}</p></div>
{{#summary}}<p class="summary">Median <b>{{median}}</b>, mean <b>{{mean}}</b>, of {{scoredCount}} with a score</p>{{/summary}}</header>
{{#concerns}}<section class="card attention"><h2>{{title}}</h2><ul tabindex="0">{{#lines}}<li>{{.}}</li>{{/lines}}</ul></section>{{/concerns}}
{{#unscored.length}}<section class="card attention"><h2>Needs your attention ({{unscored.length}})</h2>
<p class="muted">These students have no score. They are not counted as zeros, and are in none of the charts.</p>
<ul tabindex="0">{{#unscored}}<li>${BADGE} ${NAME}: {{cause}}</li>{{/unscored}}</ul></section>{{/unscored.length}}
<div class="charts">{{#charts}}<section class="card"><h2>{{heading}} <small>by number of students</small></h2><dl>
{{#bars}}<dt>{{label}}</dt><dd><progress max="{{most}}" value="{{count}}" aria-hidden="true"></progress><span>{{count}}</span></dd>{{/bars}}
</dl></section>{{/charts}}</div>
<section class="card"><h2>Students and tests</h2>
<p class="legend muted">{{#legend}}<span><i class="{{verdict}}"></i> {{meaning}}</span> {{/legend}}</p>
<p class="readout muted">Point at a strip to name a test.</p>
<table><thead><tr><th scope="col"><button>Student</button></th><th scope="col"><button>Verdict</button></th>
<th scope="col" data-numeric><button>Score</button></th><th scope="col" data-numeric><button>Slowest</button></th>
{{#reported}}<th scope="col" data-numeric><button>Mean {{.}}</button></th>{{/reported}}
<th scope="col" data-numeric><button>Tests passed</button></th></tr></thead>
<tbody>{{#rows}}${ROW}
{{/rows}}</tbody></table></section>`;
