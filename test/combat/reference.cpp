// The rules of docs/games.md, written a second time on std::mt19937 to check the simulator against.
// Each line in is a seed and comma-separated inputs; each line out is the state after every turn.
#include <algorithm>
#include <iostream>
#include <random>
#include <sstream>
#include <string>

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream fields(line);
    std::string input;
    std::getline(fields, input, ',');
    std::mt19937 dice(std::stoul(input));
    auto roll = [&](int low, int high) { return low + static_cast<int>(dice() % (high - low + 1)); };
    auto chance = [&](int percent) { return roll(0, 99) < percent; };
    const int table[3][3] = {{40, 45, 47}, {43, 48, 53}, {50, 55, 60}}, blows[] = {4, 6, 6, 8, 10, 10};
    const int row = roll(0, 2), full = table[row][roll(0, 2)];
    int player = 25, monster = full, friendship = 0, poison = 0, armor = 0, sleep = 0, calls = 0;

    while (std::getline(fields, input, ',')) {
      int cover = 0;
      bool captured = false;
      if (input == "attack") monster -= blows[roll(0, 5)];
      if (input == "ally") cover = roll(1, 3), monster -= ++calls == 3 ? 10 : 0;
      if (input == "heal") player += roll(3, 8);
      if (input == "befriend") friendship += roll(1, 3);
      if (input == "capture") captured = chance(100 * (full - monster) / full);
      if (input == "poison") poison += roll(2, 5);
      if (input == "item") chance(80);
      if (input == "item potion") player += 15;
      if (input == "item bomb") monster -= 10;
      if (input == "item armor") armor++;
      if (input == "item sleep") sleep = 3;
      player = std::min(player, 25);

      if (monster > 0 && friendship < 10 && !captured) {
        if (sleep > 0) sleep--;
        else if (input == "dodge" && chance(90)) monster -= chance(20) ? roll(3, 8) : 0;
        else player -= std::max(0, roll(2, 6) - cover - armor);
        if (monster > 0 && player > 0) monster -= poison, poison = std::max(0, poison - 1);
      }
      const char *outcome = captured ? "captured" : friendship >= 10 ? "befriended" : monster <= 0 ? "won"
                            : player <= 0 ? "lost" : "unfinished";
      std::cout << outcome << ' ' << std::max(0, player) << ' ' << std::max(0, monster) << ' ' << friendship << ' '
                << poison << ';';
    }
    std::cout << dice() << '\n';
  }
}
