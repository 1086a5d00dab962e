process.stdout.write('Three numbers, please: ');
process.stdin.on('data', (line) => {
  const numbers = String(line).trim().split(/\s+/).map(Number);
  console.log(`${numbers.sort((a, b) => a - b)[1]} is the median`);
});
