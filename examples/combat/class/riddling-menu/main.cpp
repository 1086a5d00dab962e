// A person can work this menu out and the referee cannot, so the student gets no mark until someone has looked.
#include <cstdlib>
#include <iostream>

void wound(int &spirit, int least, int most) { spirit -= least + std::rand() % (most - least + 1); }

int main() {
  const int sphinxes[3][3] = {{40, 45, 47}, {43, 48, 53}, {50, 55, 60}};
  int sphinx = sphinxes[std::rand() % 3][std::rand() % 3];
  char sign;
  for (int spirit = 25; spirit > 0 && sphinx > 0;) {
    std::cout << "Spirit " << spirit << ". The cross is the way of the blade, the ring the way of peace. Which sign? ";
    if (!(std::cin >> sign)) return 0;
    switch (sign) {
      case 'x': wound(sphinx, 4, 10); wound(spirit, 2, 6); break;
      case 'o': wound(spirit, 2, 6); break;
      default: std::cout << "The sphinx knows no such sign.\n";
    }
  }
}
