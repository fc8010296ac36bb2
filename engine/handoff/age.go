package handoff

import (
	"math/big"
	"time"
)

// Freshness is how a handoff's time compares with the as-of time.
type Freshness string

// The results, from the best to the worst.
const (
	NotEvaluated      Freshness = "not_evaluated"
	WithinLimit       Freshness = "within_limit"
	TimestampCompared Freshness = "timestamp_compared"
	Unavailable       Freshness = "unavailable"
	Stale             Freshness = "stale"
	Future            Freshness = "future"
)

// Worse returns the worse of two results.
func (f Freshness) Worse(other Freshness) Freshness {
	for _, freshness := range [...]Freshness{Future, Stale, Unavailable, TimestampCompared, WithinLimit} {
		if f == freshness || other == freshness {
			return freshness
		}
	}
	return NotEvaluated
}

// Age is how old a handoff is at the as-of time.
type Age struct {
	Freshness Freshness
	// Hours is the least age that the stated time allows, and below zero for a future time. It is rounded; Freshness is exact.
	Hours float64
	// MaxHours is the limit, where Freshness is WithinLimit or Stale.
	MaxHours float64
}

// AgeAt compares the time with another, and with a maximum age, which may be nil.
func (t Time) AgeAt(asOf time.Time, maxHours *float64) Age {
	if !t.Valid {
		return Age{Freshness: Unavailable}
	}
	// A time.Duration ends at 292 years.
	since := func(moment time.Time) *big.Rat {
		return big.NewRat(asOf.UnixMicro()-moment.UnixMicro(), time.Hour.Microseconds())
	}
	if most := since(t.Earliest); most.Sign() < 0 {
		hours, _ := most.Float64()
		return Age{Freshness: Future, Hours: hours}
	}
	least := since(t.Latest)
	hours, _ := least.Float64()
	age := Age{Freshness: TimestampCompared, Hours: max(hours, 0)}
	if maxHours != nil {
		age.Freshness, age.MaxHours = WithinLimit, *maxHours
		if least.Cmp(new(big.Rat).SetFloat64(*maxHours)) > 0 {
			age.Freshness = Stale
		}
	}
	return age
}
