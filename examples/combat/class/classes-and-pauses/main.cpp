#include <iostream>

#include "Duel.h"

int main() {
  std::string name;
  std::cout << "What is your name, traveller? ";
  std::getline(std::cin, name);
  std::cout << "A pale wyrm uncoils from the roof of the cave, " << name << ".\n";
  Duel(name).play();
}
