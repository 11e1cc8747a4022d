package digits

import (
	"math/big"
	"testing"
)

func TestGroup(t *testing.T) {
	for want, integer := range map[string]any{
		"0": 0, "999": uint16(999), "1,000": 1000, "-123": -123, "-123,456": int64(-123456),
		"18,446,744,073,709,551,616": new(big.Int).Lsh(big.NewInt(1), 64),
	} {
		if got := Group(integer); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
