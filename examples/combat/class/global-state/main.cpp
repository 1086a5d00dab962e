// It plays rightly, but keeps its state in globals and so has no reference parameter. It loses 2 marks.
#include <cstdlib>
#include <ctime>
#include <iostream>

int hp = 25, slime;

void slimeHits() {
  hp -= 2 + rand() % 5;
  std::cout << "The slime splashes you.\n";
}

int main() {
  srand(time(nullptr));
  int sizes[3][3] = {{40, 45, 47}, {43, 48, 53}, {50, 55, 60}}, blows[] = {4, 6, 6, 8, 10, 10};
  slime = sizes[rand() % 3][rand() % 3];
  char key;
  while (hp > 0 && slime > 0 && std::cout << "You have " << hp << " HP.\nPress a to attack or w to wait: " && std::cin >> key) {
    switch (key) {
      case 'a': slime -= blows[rand() % 6]; break;
      case 'w': break;
      default: std::cout << "Invalid key.\n"; continue;
    }
    if (slime > 0) slimeHits();
  }
  std::cout << (hp > 0 ? "You win.\n" : "You lose.\n");
}
