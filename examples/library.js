const { grade, simulate } = require('dragon-grader');

async function main() {
  const results = await grade({ paths: ['testcases'], filter: ['quest'] });
  for (const { name, score, maxScore, cases } of results.subjects) {
    const failed = cases.filter(({ verdict }) => verdict !== 'pass');
    console.log(`${name}: ${score} of ${maxScore}, ${failed.length} not passed`);
  }
  console.log(simulate('testcases/dragon/roster/sixth-damage_input.txt'));
}

main();
