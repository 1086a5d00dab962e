#pragma once
#include <random>
#include <string>

class Duel {
 public:
  explicit Duel(const std::string &hero);
  void play();

 private:
  int between(int low, int high);
  void showStatus() const;
  char askForAction();
  bool act(char action, int &shield, bool &isDodging);
  void wyrmActs(int shield, bool isDodging);

  std::mt19937 dice{std::random_device{}()};
  std::string hero;
  int round = 1, health = 25, wyrm = 0, friendship = 0, venom = 0, calls = 0;
};
