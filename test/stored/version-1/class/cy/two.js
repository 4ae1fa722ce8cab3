require('fs').readFileSync(0); console.log('d');
