module.exports = { '1 2 3 4 5 6 7 x 8': 'r', '1 2 3 4 5 x 7 8 6': 'd' };
