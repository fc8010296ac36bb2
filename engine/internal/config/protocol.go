package config

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// Protocol returns the routed protocol with the layers' roles and providers, or nil if they have none.
func (c *Config) Protocol() (protocol *handoff.Protocol, err error) {
	for _, layer := range c.Layers {
		r, root := &Reader{Layer: layer}, layer.File.Root
		roles, providers := r.Members(root.Get("roles")), slices.DeleteFunc(slices.Clone(r.Members(root.Get("providers"))), unset)
		if protocol == nil && len(roles)+len(providers) > 0 {
			protocol = handoff.DefaultProtocol()
			protocol.Providers = map[string]string{}
		}
		for _, role := range roles {
			r.declare(protocol, role)
		}
		for _, role := range roles {
			r.connect(protocol, role)
		}
		for _, provider := range providers {
			r.addProvider(protocol, provider)
		}
		if r.Err != nil {
			return nil, r.Err
		}
	}
	return protocol, nil
}

func hasRole(protocol *handoff.Protocol, name string) bool { return protocol.Role(name).Name != "" }

func (r *Reader) addProvider(protocol *handoff.Protocol, provider *tree.Node) {
	name := strings.ToLower(provider.Key)
	if name == "" || hasRole(protocol, name) {
		r.Fail(provider.KeyRange, "%q cannot be a provider; write the provider's name as the key, and its role as the value", provider.Key)
	}
	r.Text(provider, protocol.Names()...)
	protocol.Providers[name] = provider.Text
}

// declare adds a role that is new. A layer's roles are all declared before any is connected, so that they can name each other.
func (r *Reader) declare(protocol *handoff.Protocol, role *tree.Node) {
	r.Members(role, "like", "implementer", "routes_to", "from", "statuses", "closes", "receives")
	name, like := role.Key, r.Text(role.Get("like"))
	if name != strings.ToLower(name) {
		r.Fail(role.KeyRange, "write the role's name in lower case")
	}
	if hasRole(protocol, name) {
		if like != nil {
			r.Fail(like.Range, "the role %s exists already, so it cannot be like another; remove like, and list what to add", name)
		}
		return
	}
	isOdd := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '-' }
	if name == "" || strings.ContainsFunc(name, isOdd) {
		r.Fail(role.KeyRange, "write the role's name in letters, digits, _ and -")
	}
	if like == nil && len(r.Texts(role.Get("routes_to"))) == 0 {
		r.Fail(role.KeyRange, "the new role %s could route nowhere; give it like or routes_to", name)
	}
	var added handoff.Role
	if r.Text(like, protocol.Names()...) != nil {
		added = protocol.Role(like.Text)
	}
	// Whoever may route to the model may route to the copy.
	for i, other := range protocol.Roles {
		if slices.Contains(other.RoutesTo, added.Name) {
			protocol.Roles[i].RoutesTo = slices.Concat(other.RoutesTo, []string{name})
		}
	}
	added.Name = name
	protocol.Roles = append(protocol.Roles, added)
}

// connect adds what the configuration lists for a role to what the role has.
func (r *Reader) connect(protocol *handoff.Protocol, role *tree.Node) {
	names := protocol.Names()
	plus := func(list []string, key string, choices ...string) []string {
		for _, node := range r.Texts(role.Get(key), choices...) {
			if !slices.Contains(list, node.Text) {
				list = append(slices.Clip(list), node.Text)
			}
		}
		return list
	}
	own := &protocol.Roles[slices.Index(names, role.Key)]
	own.RoutesTo = plus(own.RoutesTo, "routes_to", names...)
	own.Statuses = plus(own.Statuses, "statuses", handoff.Statuses()...)
	own.Closes = plus(own.Closes, "closes", handoff.CloseStory, handoff.CloseEpic)
	own.Receives = plus(own.Receives, "receives", handoff.Statuses()...)
	if implementer := r.Text(role.Get("implementer"), "true", "false"); implementer != nil {
		own.Implementer = implementer.Text == "true"
	}
	for _, sender := range plus(nil, "from", names...) {
		if i := slices.Index(names, sender); i >= 0 {
			protocol.Roles[i].RoutesTo = slices.Concat(protocol.Roles[i].RoutesTo, []string{own.Name})
		}
	}
}
