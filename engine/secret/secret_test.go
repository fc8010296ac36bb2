package secret_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/secret"
)

// The values are made up, and stand in parts so that no scanner takes this file for a leak.
const (
	random = "q7Xv2" + "LmZ9tR4w"
	long   = "k3Zr8Qw1Lm5Xc9Vb2" + "Nn7Td4Hs6Jf0Pg8YuAe"
)

func TestFindsSecrets(t *testing.T) {
	for _, marked := range []string{
		"«ghp_" + long + "»", "key: «sk-ant-api03-" + long + "».", "«sk-proj-" + long + "»", "«AKIA" + "Q7XV2LMZ9TR4W8KP»", "«xoxb-" + "1234567890-" + random + "»",
		"use«ghp_" + long + "»", "\x1b[31m«ghs_" + long + "»", "Bearer%20«glpat-" + long + "»", "key2«sk-ant-api03-" + long + "»",
		"«eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiI0MiJ9." + long + "»",
		"DB_PASSWORD=«" + random + "»", `{"apiKey": "«` + long + `»"}`, "**Client secret:** `«" + long + "»`", "| Password | «" + random + "» |",
		"AWS_SECRET_ACCESS_KEY = «wJ4lr/K7MD+" + long + "»", "STRIPE_KEY=«9f86d081884c7d65" + "9a2feaa0c55ad015»", "password: «Tr0ub4" + "dor&3x»",
		"The password for the staging database is «" + random + "», for now.", "Log in with password `«" + random + "»`.", "数据库密码是«" + random + "»。",
		"Authorization: Bearer «" + long + "»", "mysql --password «" + random + "»", "https://a.example/?token=«" + long + "»&page=2",
		"the password is\n  «" + random + "»", "## Password\n\n```\n«" + random + "»\n```", "<password>«" + random + "»</password>", "Credentials: admin / «" + random + "»",
		`PASSWORD="«` + random + ` and more»"`, "curl -u admin:«" + random + "» https://a.example", `«ghp\_` + long + "»", "DB_PASSWORD=«kqzmvxht" + "rwplbnjd»",
		"postgres://app:«hunter" + "22»@db.internal/shop", "redis://:«" + random + "»@localhost:6379",
		"-----BEGIN RSA PRIVATE" + " KEY-----\n«MIIE" + long + "\n" + long + "==»\n-----END RSA PRIVATE KEY-----",
	} {
		before, rest, _ := strings.Cut(marked, "«")
		value, after, _ := strings.Cut(rest, "»")
		found := secret.Find(before + value + after)
		if len(found) != 1 || found[0].Start != len(before) || found[0].End != len(before+value) || found[0].Kind == "" {
			t.Errorf("%s: found %v", marked, found)
		}
	}
}

func TestLeavesOrdinaryTextAlone(t *testing.T) {
	for _, text := range []string{
		"Bearer auth", "redis://localhost:6379", "task-scheduler-config-for-the-nightly-run", "sk-learn-model-comparison-notebook",
		"task-" + long, "pnpm_installWithFrozenLockfileAndOfflineMirror", "risk_test_calculatesExposureForAccounts",
		"Set DB_PASSWORD first.", "TOKEN=$GITHUB_TOKEN", "password: ${DB_PASSWORD}", "api_key=<your-key>", "API_KEY=YOUR_KEY_HERE_123",
		"ghp_" + strings.Repeat("x", 36), "AKIA" + "IOSFODNN7EXAMPLE", "token: 550e8400-e29b-41d4-a716-446655440000",
		"The token fix is 72428270e14bd0f70706be7c947c3341703721c0.", "cache key: " + long, "password_hash: " + long, "secret: sha256:" + long,
		"postgres://user:password@host/db", "postgres://app:app@db", "postgres://app:devpass@localhost/db", "ssh://git@host:22/repo",
		"token = getAccessTokenFromEnv()", "api_key = cfg.youtube_api_key", "Secret: deploy/keys/prod2024.pem", "Password: PBKDF2-HMAC-SHA256",
		"arn:aws:secretsmanager:eu-west-1:123456789012:secret:db-AbC12x9", "http://localhost:3000?email=a@b.example", "Secret: k8s/prod-eu1/db2",
		"Auth token: JWT/RS256+refresh15m", "Access key: rotated2025Q1", "postgres://usuario:contraseña@host/db", "postgres://用户:密码@host/db",
		"password: P@ssw0rd", "https://abc:xyz@a.example", "Token: 2026-03-10T08:30:00Z", "secret: my-k8s-tls-secret-v2", "It starts with -----BEGIN PRIVATE KEY----- as usual.", "max_tokens=4096",
	} {
		if found := secret.Find(text); len(found) > 0 {
			t.Errorf("%s: found %v", text, found)
		}
	}
}

func TestFindsBothHalvesOfAnAWSKey(t *testing.T) {
	if found := secret.Find("AKIA" + "Q7XV2LMZ9TR4W8KP / " + long + "Zq4w"); len(found) != 2 {
		t.Errorf("found %v", found)
	}
}

func TestRandomPasswordsAreFound(t *testing.T) {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	source, missed := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		value := make([]byte, 16+source.IntN(25))
		for i := range value {
			value[i] = alphabet[source.IntN(len(alphabet))]
		}
		if len(secret.Find("DB_PASSWORD="+string(value))) == 0 {
			missed++
		}
	}
	if missed > 20 {
		t.Errorf("missed %d of 2000", missed)
	}
}

func TestRedactorHidesAKnownValueAnywhere(t *testing.T) {
	stars := strings.Repeat("*", len(random))
	if got := secret.NewRedactor([]string{random}).Redact("use " + random + "\nor PASSWORD=" + random); got != "use "+stars+"\nor PASSWORD="+stars {
		t.Errorf("got %q", got)
	}
}

func TestAShortPrefixIsFoundWithItsUnderscoreEscaped(t *testing.T) {
	token := `sk\_live\_` + random + "Hj3Kp8"
	if found := secret.Find("Use " + token); len(found) != 1 || found[0].Kind != "a Stripe key" {
		t.Errorf("found %v", found)
	}
}
