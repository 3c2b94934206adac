// Constants in program memory are ordinary constants, as on the RP2040.
#pragma once

#define PROGMEM
#define PGM_P const char *
#define PSTR(text) (text)
#define pgm_read_byte(at) (*(const uint8_t *)(at))
#define pgm_read_word(at) (*(const uint16_t *)(at))
#define pgm_read_dword(at) (*(const uint32_t *)(at))
#define pgm_read_float(at) (*(const float *)(at))
#define pgm_read_ptr(at) (*(void *const *)(at))
#define pgm_read_byte_near pgm_read_byte
#define pgm_read_word_near pgm_read_word
#define memcpy_P memcpy
#define strcat_P strcat
#define strcmp_P strcmp
#define strcpy_P strcpy
#define strlen_P strlen
#define strncpy_P strncpy
#define sprintf_P sprintf
#define snprintf_P snprintf
