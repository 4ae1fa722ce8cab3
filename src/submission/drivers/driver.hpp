// What a generated driver needs to call a student's C++ code. src/core/plan.ts describes plans and results.
#include <array>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace tilejudge {

inline std::vector<std::string> split(const std::string &text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text + separator);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

/** Tiles for a parameter that is a vector, an array or a pointer. */
struct Tiles : std::vector<int> {
  explicit Tiles(const std::string &text) {
    for (const std::string &word : split(text, ',')) push_back(std::stoi(word));
  }
  operator int *() { return data(); }
  template <std::size_t N> operator std::array<int, N> &() { return *reinterpret_cast<std::array<int, N> *>(data()); }
};

struct Rows : std::vector<std::vector<int>> {
  std::vector<int> flat;
  std::vector<int *> starts;
  explicit Rows(const std::string &text) {
    for (const std::string &row : split(text, ';')) push_back(Tiles(row));
    for (std::vector<int> &row : *this) flat.insert(flat.end(), row.begin(), row.end()), starts.push_back(row.data());
  }
  template <std::size_t N> using Row = int[N];
  template <std::size_t N> using ArrayRow = std::array<int, N>;
  operator int **() { return starts.data(); }
  template <std::size_t N> operator Row<N> *() { return reinterpret_cast<Row<N> *>(flat.data()); }
  template <std::size_t N, std::size_t M> operator std::array<ArrayRow<N>, M> &() {
    return *reinterpret_cast<std::array<ArrayRow<N>, M> *>(flat.data());
  }
};

struct Plan {
  std::string id;
  std::vector<std::string> texts;
  Plan() {
    std::string line;
    std::getline(std::cin, line);
    id = split(line, '\t')[1];
    while (std::getline(std::cin, line)) {
      for (char &letter : line) letter = letter == '\x1f' ? '\n' : letter;
      texts.push_back(split(line, '\t')[1]);
    }
  }
};

/** Makes a call, and gives null for one that returns nothing. */
template <class Call> decltype(auto) valueOf(Call call) {
  if constexpr (std::is_void_v<decltype(call())>) return call(), nullptr;
  else return call();
}

template <class Value> decltype(auto) owner(Value &value) {
  if constexpr (std::is_pointer_v<Value>) return *value;
  else return value;
}

// Of the overloads that fit a value, the one with the highest rank writes it.
template <int Level> struct Rank : Rank<Level - 1> {};
template <> struct Rank<0> {};

template <class Value> void write(std::ostream &out, Value &&value) { write(out, value, Rank<6>()); }
inline void write(std::ostream &out, std::nullptr_t, Rank<6>) { out << "null"; }
template <class Value> auto write(std::ostream &out, Value &value, Rank<5>)
    -> std::enable_if_t<std::is_arithmetic_v<Value> || std::is_convertible_v<Value, std::string>> {
  out << std::boolalpha << value;
}
#ifdef TILEJUDGE_SHOW
template <class Value> auto write(std::ostream &out, Value &value, Rank<4>) -> decltype(void(value.TILEJUDGE_SHOW())) {
  write(out, value.TILEJUDGE_SHOW());
}
#endif
template <class Value> auto write(std::ostream &out, Value &value, Rank<3>) -> decltype(void(std::begin(value))) {
  const char *separator = "";
  out << '[';
  for (auto &&item : value) out << separator, write(out, item), separator = ", ";
  out << ']';
}
template <class Value> auto write(std::ostream &out, Value &value, Rank<2>) -> decltype(void(*value), void(!value)) {
  value ? write(out, *value) : write(out, nullptr);
}
template <class Value> auto write(std::ostream &out, Value &value, Rank<1>) -> decltype(void(std::tuple_size<Value>::value)) {
  const char *separator = "";
  out << '[';
  std::apply([&](auto &...items) { ((out << separator, write(out, items), separator = ", "), ...); }, value);
  out << ']';
}
template <class Value> void write(std::ostream &out, Value &value, Rank<0>) { out << '\n' << value << '\n'; }

/** Returns whether the plan goes on. */
template <class Value> bool record(const std::string &name, Value &&value) {
  std::ostringstream text;
  write(text, value);
  std::ofstream("tilejudge-result.txt", std::ios::app) << '\x1e' << name << '\n' << text.str();
  return name != "missing" && !(name == "solvable" && text.str() == "false");
}

}  // namespace tilejudge
