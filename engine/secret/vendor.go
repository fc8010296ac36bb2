package secret

import (
	"strings"
)

type vendor struct {
	prefix string
	body   int    // the least length after the prefix
	extra  string // what the body may hold besides letters and digits
	kind   string
}

const awsAccessKey = "an AWS access key"

var vendors = [...]vendor{
	{"ghp_", 20, "", "a GitHub token"},
	{"gho_", 20, "", "a GitHub token"},
	{"ghu_", 20, "", "a GitHub token"},
	{"ghs_", 20, "", "a GitHub token"},
	{"ghr_", 20, "", "a GitHub token"},
	{"github_pat_", 22, "_", "a GitHub token"},
	{"glpat-", 20, "_-", "a GitLab token"},
	{"glrt-", 20, "_-", "a GitLab token"},
	{"gldt-", 20, "_-", "a GitLab token"},
	{"glptt-", 20, "_-", "a GitLab token"},
	{"glsa_", 32, "_", "a Grafana token"},
	{"ATATT3", 40, "_-=", "an Atlassian token"},
	{"PMAK-", 50, "-", "a Postman key"},
	{"pplx-", 40, "", "a Perplexity API key"},
	{"sb_secret_", 20, "_-", "a Supabase key"},
	{"sntrys_", 40, "_+/=", "a Sentry token"},
	{"tskey-", 30, "-", "a Tailscale key"},
	{"sk-ant-", 20, "_-", "an Anthropic API key"},
	{"sk-", 20, "_-", "an API key"},
	{"sk_live_", 16, "", "a Stripe key"},
	{"sk_test_", 16, "", "a Stripe key"},
	{"rk_live_", 16, "", "a Stripe key"},
	{"whsec_", 24, "", "a webhook signing secret"},
	{"xoxb-", 15, "-", "a Slack token"},
	{"xoxp-", 15, "-", "a Slack token"},
	{"xoxa-", 15, "-", "a Slack token"},
	{"xoxs-", 15, "-", "a Slack token"},
	{"xapp-", 20, "-", "a Slack token"},
	{"hooks.slack.com/services/", 30, "/", "a Slack webhook"},
	{"discord.com/api/webhooks/", 50, "/_-", "a Discord webhook"},
	{"discordapp.com/api/webhooks/", 50, "/_-", "a Discord webhook"},
	{"hooks.slack.com/workflows/", 30, "/", "a Slack webhook"},
	{"hooks.slack.com/triggers/", 30, "/", "a Slack webhook"},
	{"webhook.office.com/webhookb2/", 60, "/@_-", "a Teams webhook"},
	{"outlook.office.com/webhook/", 60, "/@_-", "a Teams webhook"},
	{"hooks.zapier.com/hooks/catch/", 12, "/", "a Zapier webhook"},
	{"open.feishu.cn/open-apis/bot/v2/hook/", 30, "-", "a Feishu webhook"},
	{"open.larksuite.com/open-apis/bot/v2/hook/", 30, "-", "a Lark webhook"},
	{"qyapi.weixin.qq.com/cgi-bin/webhook/send?key=", 30, "-", "a WeCom webhook"},
	{"api.telegram.org/bot", 40, ":_-", "a Telegram bot token"},
	{"AKIA", 16, "", awsAccessKey},
	{"ASIA", 16, "", awsAccessKey},
	{"AIza", 30, "_-", "a Google API key"},
	{"GOCSPX-", 20, "_-", "a Google client secret"},
	{"ya29.", 30, "_-", "a Google access token"},
	{"npm_", 30, "", "an npm token"},
	{"pypi-AgE", 30, "_-", "a PyPI token"},
	{"hf_", 30, "", "a Hugging Face token"},
	{"SG.", 50, "._-", "a SendGrid key"},
	{"dop_v1_", 40, "", "a DigitalOcean token"},
	{"dckr_pat_", 20, "_-", "a Docker token"},
	{"shpat_", 30, "", "a Shopify token"},
	{"gsk_", 40, "", "a Groq API key"},
	{"xai-", 40, "", "an xAI API key"},
	{"lin_api_", 30, "", "a Linear API key"},
	{"ntn_", 40, "", "a Notion token"},
	{"sbp_", 40, "", "a Supabase token"},
	{"hvs.", 24, "_-", "a Vault token"},
	{"AGE-SECRET-KEY-", 50, "", "an age key"},
	{"eyJ", 40, "._-", "a signed JSON web token"},
}

// isUnmistakable reports a prefix that counts even straight after a letter or digit, as where a colour code or %20 stands before it.
// A short one ends ordinary words, as in "task-", and one of letters alone turns up inside any base64.
func (v vendor) isUnmistakable() bool {
	return len(v.prefix) > len("sk-") && strings.ContainsAny(v.prefix, "_-/")
}

// find returns the vendor's token that starts at an offset.
func (v vendor) find(text string, at int) (Secret, bool) {
	glued := !startsWord(text, at)
	start, ok := afterPrefix(text, at, v.prefix)
	if !ok || glued && !v.isUnmistakable() {
		return Secret{}, false
	}
	body := text[start:runEnd(text, start, start+maxValue, v.extra)]
	if len(body) < v.body || readsAsWords(body) || isDummy(body) {
		return Secret{}, false
	}
	isPartOfJWT := v.prefix == "eyJ" && len(body) < maxValue && strings.Count(strings.TrimRight(body, "."), ".") < 2
	isNoAccessKey := v.kind == awsAccessKey && (len(body) > 16 || body != strings.ToUpper(body))
	if isPartOfJWT || isNoAccessKey || glued && !looksRandom(body) {
		return Secret{}, false
	}
	token := strings.TrimRight(text[at:runEnd(text, start, len(text), v.extra)], ".")
	return Secret{at, at + len(token), v.kind}, true
}

// vendorKind says which vendor's token a value is, or nothing.
func vendorKind(value string) string {
	for _, vendor := range vendors {
		if token, ok := vendor.find(value, 0); ok {
			return token.Kind
		}
	}
	return ""
}

// afterPrefix also takes a prefix in which Markdown has escaped the underscores.
func afterPrefix(text string, at int, prefix string) (int, bool) {
	for i := range len(prefix) {
		if strings.HasPrefix(text[at:], `\_`) {
			at++
		}
		if at == len(text) || text[at] != prefix[i] {
			return 0, false
		}
		at++
	}
	return at, true
}

// awsSecretHalf finds the 40 random characters that go with an access key, shortly after it.
func awsSecretHalf(text string, at int) (Secret, bool) {
	for limit := min(len(text), at+60); at < limit; at++ {
		end := runEnd(text, at, at+41, "+/")
		half := text[at:end]
		if len(half) == 40 && looksRandom(half) && !isDummy(half) && !isIdentifier(half, false) {
			return Secret{at, end, "an AWS secret key"}, true
		}
		at = end
	}
	return Secret{}, false
}

// readsAsWords reports a name such as sk-learn-model-comparison.
func readsAsWords(body string) bool {
	parts := strings.FieldsFunc(body, func(r rune) bool { return r == '-' || r == '_' })
	for _, part := range parts {
		if len(part) >= 16 {
			return false
		}
	}
	return len(parts) > 1 && !looksRandom(body) && wordShare(body) > 0.4
}

const keyHeader = "-BEGIN "

func privateKey(text string, at int) (Secret, bool) {
	header, _, ok := strings.Cut(text[at:min(len(text), at+64)], "-----")
	if !ok || !strings.HasPrefix(header, keyHeader) || !strings.Contains(header, "PRIVATE KEY") {
		return Secret{}, false
	}
	start := at + len(header) + len("-----")
	// The body starts at the first long run of base64; a header that is only mentioned has none.
	for limit := min(len(text), start+maxValue/2); start < limit; start++ {
		if end := runEnd(text, start, start+20, "+/"); end-start < 20 || !startsWord(text, start) || text[start-1] == '\\' {
			continue
		}
		const maxKey = 16 << 10
		end := strings.Index(text[start:min(len(text), start+maxKey)], "-----END")
		if end < 0 {
			end = runEnd(text, start, len(text), "+/=\\\n") - start
		}
		body := strings.TrimRight(text[start:start+end], " \n")
		return Secret{start, start + len(body), "a private key"}, !isDummy(body[:min(len(body), 32)]) && wordShare(body) < 0.8
	}
	return Secret{}, false
}
