// Arduino's String. An index past the end is clamped or ignored, as it is there.
#pragma once

#include <string>

class __FlashStringHelper;
#define F(text) (reinterpret_cast<const __FlashStringHelper *>(text))

class String {
public:
  String(const char *chars = "") : text(chars ? chars : "") {}
  String(const char *chars, unsigned length) : text(chars, length) {}
  String(const __FlashStringHelper *chars) : String(reinterpret_cast<const char *>(chars)) {}
  explicit String(char c) : text(1, c) {}
  explicit String(int value, unsigned char base = 10) : String(static_cast<long long>(value), base) {}
  explicit String(long value, unsigned char base = 10) : String(static_cast<long long>(value), base) {}
  explicit String(unsigned value, unsigned char base = 10) : String(static_cast<unsigned long long>(value), base) {}
  explicit String(unsigned long value, unsigned char base = 10) : String(static_cast<unsigned long long>(value), base) {}
  explicit String(long long value, unsigned char base = 10);
  explicit String(unsigned long long value, unsigned char base = 10);
  explicit String(double value, unsigned char decimals = 2);

  explicit operator bool() const { return true; }
  bool reserve(unsigned) { return true; }
  // On the chip `unsigned` is `size_t`, by which libraries know a string.
  size_t length() const { return text.size(); }
  bool isEmpty() const { return text.empty(); }
  const char *c_str() const { return text.c_str(); }
  char *begin() { return &text[0]; }
  char *end() { return begin() + length(); }
  const char *begin() const { return c_str(); }
  const char *end() const { return begin() + length(); }

  bool concat(const char *chars, unsigned length) { return text.append(chars, length), true; }
  template <class T> bool concat(const T &value) { return text += String(value).text, true; }
  template <class T> String &operator+=(const T &value) { return concat(value), *this; }

  int compareTo(const String &other) const { return text.compare(other.text); }
  bool equals(const String &other) const { return text == other.text; }
  bool equalsIgnoreCase(const String &other) const;
  bool startsWith(const String &prefix, unsigned from = 0) const;
  bool endsWith(const String &suffix) const;

  char charAt(unsigned index) const { return index < length() ? text[index] : 0; }
  void setCharAt(unsigned index, char c) { (*this)[index] = c; }
  char operator[](unsigned index) const { return charAt(index); }
  char &operator[](unsigned index);
  void toCharArray(char *buffer, unsigned size, unsigned from = 0) const;
  void getBytes(unsigned char *buffer, unsigned size, unsigned from = 0) const;

  int indexOf(char c, unsigned from = 0) const { return static_cast<int>(text.find(c, from)); }
  int indexOf(const String &part, unsigned from = 0) const { return static_cast<int>(text.find(part.text, from)); }
  int lastIndexOf(char c, unsigned from = ~0u) const { return static_cast<int>(text.rfind(c, from)); }
  int lastIndexOf(const String &part, unsigned from = ~0u) const { return static_cast<int>(text.rfind(part.text, from)); }
  String substring(unsigned from, unsigned to = ~0u) const;

  void replace(char old, char with) { replace(String(old), String(with)); }
  void replace(const String &old, const String &with);
  void remove(unsigned from, unsigned count = ~0u);
  void clear() { text.clear(); }
  void toLowerCase();
  void toUpperCase();
  void trim();

  long toInt() const;
  float toFloat() const { return static_cast<float>(toDouble()); }
  double toDouble() const;

private:
  std::string text;
};

// What `+` gives in the core. Libraries such as ArduinoJson name it.
class StringSumHelper : public String {
public:
  using String::String;
  StringSumHelper(const String &text) : String(text) {}
};

template <class T> String operator+(const String &left, const T &right) { return String(left) += right; }
inline String operator+(const char *left, const String &right) { return String(left) += right; }
inline String operator+(const __FlashStringHelper *left, const String &right) { return String(left) += right; }
inline String operator+(char left, const String &right) { return String(left) += right; }
inline String operator+(int left, const String &right) { return String(left) += right; }
inline String operator+(unsigned left, const String &right) { return String(left) += right; }
inline String operator+(long left, const String &right) { return String(left) += right; }
inline String operator+(unsigned long left, const String &right) { return String(left) += right; }
inline String operator+(double left, const String &right) { return String(left) += right; }

inline bool operator==(const String &a, const String &b) { return a.compareTo(b) == 0; }
inline bool operator!=(const String &a, const String &b) { return a.compareTo(b) != 0; }
inline bool operator<(const String &a, const String &b) { return a.compareTo(b) < 0; }
inline bool operator>(const String &a, const String &b) { return a.compareTo(b) > 0; }
inline bool operator<=(const String &a, const String &b) { return a.compareTo(b) <= 0; }
inline bool operator>=(const String &a, const String &b) { return a.compareTo(b) >= 0; }
