package api

import (
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/rules/webhook"
	"usher/engine/text/decode"
	"usher/store"
)

// Webhooks edits the connections that webhooks go to.
type Webhooks struct {
	Service *webhook.Service
	Store   *store.Store
}

type webhookList struct {
	Webhooks []webhook.Connection `json:"webhooks"`
}

type deliveryList struct {
	Deliveries []webhook.Delivery `json:"deliveries"`
}

// List returns every connection.
func (h Webhooks) List(c Call) error {
	connections, err := h.Service.List(c.Request().Context())
	return c.OK(webhookList{connections}, err)
}

// Get returns one connection, never its address or secret.
func (h Webhooks) Get(c Call) error {
	return c.OK(h.Service.Get(c.Request().Context(), c.Param("name")))
}

// Put creates a connection or changes it. It takes back what Get gave.
func (h Webhooks) Put(c Call) error {
	doc, err := c.Document()
	if err != nil {
		return err
	}
	name := c.Param("name")
	return c.OK(h.Service.Put(c.Request().Context(), name, func(draft *webhook.Draft) error {
		body := struct {
			*webhook.Draft
			Name     string `json:"name"`
			Origin   string `json:"origin"`
			NeedsURL bool   `json:"needsUrl"`
		}{Draft: draft, Name: name}
		if err := decode.Settings(doc, &body); err != nil || body.Name == name {
			return err
		}
		return fault.Field("name", "This differs from the name in the path. Leave it out.")
	}))
}

// Delete removes a connection.
func (h Webhooks) Delete(c Call) error {
	return c.Done(h.Service.Delete(c.Request().Context(), c.Param("name")))
}

// Test sends one message now.
func (h Webhooks) Test(c Call) error {
	return c.OK(h.Service.Test(c.Request().Context(), c.Param("name")))
}

// Deliveries lists a connection's latest deliveries.
func (h Webhooks) Deliveries(c Call) error {
	connection, err := h.Service.Get(c.Request().Context(), c.Param("name"))
	if err != nil {
		return err
	}
	deliveries, err := h.Store.Deliveries(c.Request().Context(), connection.Name, decision.MaxLimit)
	return c.OK(deliveryList{deliveries}, err)
}

// Retry makes the next attempt at a pending delivery now.
func (h Webhooks) Retry(c Call) error {
	connection, err := h.Service.Get(c.Request().Context(), c.Param("name"))
	if err != nil {
		return err
	}
	return c.Done(h.Store.RetryDelivery(c.Request().Context(), connection.Name, c.Param("delivery")))
}
