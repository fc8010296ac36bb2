package engine

import (
	"math/big"
	"time"

	"github.com/handofflint/handofflint/engine/handoff"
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

func worse(a, b Freshness) Freshness {
	for _, freshness := range [...]Freshness{Future, Stale, Unavailable, TimestampCompared, WithinLimit} {
		if a == freshness || b == freshness {
			return freshness
		}
	}
	return NotEvaluated
}

// AgeLimit is a maximum age, held exactly.
type AgeLimit struct{ hours *big.Rat }

// Hours returns a limit of the float's exact value.
func Hours(hours float64) *AgeLimit { return &AgeLimit{new(big.Rat).SetFloat64(hours)} }

// WholeHours returns a limit of any size.
func WholeHours(hours *big.Int) *AgeLimit { return &AgeLimit{new(big.Rat).SetInt(hours)} }

func (l *AgeLimit) valid() bool { return l.hours != nil && l.hours.Sign() >= 0 }

// Age is how old a handoff is at the as-of time.
type Age struct {
	Freshness Freshness
	// Hours is the least age that the stated time allows, and below zero for a future time. It is rounded; Freshness is exact.
	Hours float64
	// MaxHours is the limit, where Freshness is WithinLimit or Stale.
	MaxHours float64
}

func ageOf(updated handoff.Time, asOf time.Time, limit *AgeLimit) Age {
	if !updated.Valid {
		return Age{Freshness: Unavailable}
	}
	// A time.Duration ends at 292 years.
	since := func(moment time.Time) *big.Rat {
		return big.NewRat(asOf.UnixMicro()-moment.UnixMicro(), time.Hour.Microseconds())
	}
	if most := since(updated.Earliest); most.Sign() < 0 {
		hours, _ := most.Float64()
		return Age{Freshness: Future, Hours: hours}
	}
	least := since(updated.Latest)
	hours, _ := least.Float64()
	age := Age{Freshness: TimestampCompared, Hours: max(hours, 0)}
	if limit != nil {
		age.MaxHours, _ = limit.hours.Float64()
		age.Freshness = WithinLimit
		if least.Cmp(limit.hours) > 0 {
			age.Freshness = Stale
		}
	}
	return age
}
