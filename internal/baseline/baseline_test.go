package baseline

import "testing"

func TestQueensAgreesWithOEIS(t *testing.T) {
	for i, want := range []int64{1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680} { // A000170
		if got := Queens(i + 1); got != want {
			t.Errorf("Queens(%d) = %d, want %d", i+1, got, want)
		}
	}
}
