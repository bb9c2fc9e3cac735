/* Rust's archive has its own copies of these functions, which set no errno. The documented link
 * line must leave a program with those of its libm. */
#include <assert.h>
#include <errno.h>
#include <math.h>

#include "gridbench.h"

int main(void) {
    volatile double minus_one = -1, zero = 0;
    errno = 0;
    assert(isnan(sqrt(minus_one)) && errno == EDOM);
    errno = 0;
    assert(isnan(fmod(minus_one, zero)) && errno == EDOM);
    assert(cbrt(minus_one) == -1);
    gridbench_map_free(gridbench_map_new((const uint8_t[]){1}, 1, 1));
}
