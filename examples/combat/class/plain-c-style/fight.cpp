// Numbered keys, printf with no flushing, and rand.
#include <cstdio>
#include <cstdlib>
#include <ctime>

int roll(int low, int high) { return low + rand() % (high - low + 1); }

void hurt(int &hp, int amount) { hp = amount > hp ? 0 : hp - amount; }

void monsterActs(int &hp, int &monster, bool isDodging, int weakness) {
  if (isDodging && roll(0, 99) < 90) {
    printf("You duck, and the troll misses.\n");
    if (roll(0, 99) < 20) {
      printf("You parry!\n");
      hurt(monster, roll(3, 8));
    }
    return;
  }
  int damage = roll(2, 6) - weakness;
  if (damage < 0) damage = 0;
  printf("The troll clubs you for %d HP.\n", damage);
  hurt(hp, damage);
}

int main() {
  srand(time(0));
  const int table[3][3] = {{40, 45, 47}, {43, 48, 53}, {50, 55, 60}};
  const int blows[6] = {4, 6, 6, 8, 10, 10};
  int row = roll(0, 2);
  const int fullHp = table[row][roll(0, 2)];
  int hp = 25, monster = fullHp, poison = 0, calls = 0;

  printf("A mossy troll, 9 feet tall, blocks the bridge.\n");
  while (hp > 0 && monster > 0) {
    printf("\nYour HP: %d\n", hp);
    if (poison > 0) printf("The troll is poisoned.\n");
    if (monster < 10) printf("The troll is almost dead.\n");
    printf("1) Heal 3-8 HP\n2) Attack\n3) Dodge the attack\n4) Poison\n5) Call an ally\n6) Capture\nChoose: ");
    char key;
    if (scanf(" %c", &key) != 1) return 0;
    int weakness = 0;
    switch (key) {
      case '1':
        hp += roll(3, 8);
        if (hp > 25) hp = 25;
        printf("You bind your wounds.\n");
        break;
      case '2':
        hurt(monster, blows[roll(0, 5)]);
        printf("Your sword bites.\n");
        break;
      case '3':
        break;
      case '4':
        poison += roll(2, 5);
        printf("Your dart finds its mark.\n");
        break;
      case '5':
        weakness = roll(1, 3);
        printf("A goat distracts the troll.\n");
        if (++calls == 3) hurt(monster, 10);
        break;
      case '6':
        if (roll(0, 99) < 100 * (fullHp - monster) / fullHp) {
          printf("The net holds. The troll is yours!\n");
          return 0;
        }
        printf("The troll tears the net.\n");
        break;
      default:
        printf("That is not on the menu.\n");
        continue;
    }
    if (monster > 0) monsterActs(hp, monster, key == '3', weakness);
    if (hp > 0) hurt(monster, poison);
    if (poison > 0) poison--;
  }
  printf(hp > 0 ? "The troll falls into the river. You win!\n" : "You fall. The bridge stays closed.\n");
}
