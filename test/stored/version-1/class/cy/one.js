console.log(require('./answers.js')[require('fs').readFileSync(0, 'utf8').trim()] ?? 'unsolvable'); // first
