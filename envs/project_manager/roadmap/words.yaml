people: [Ada, Amir, Anika, Bea, Bruno, Carla, Chen, Dara, Diego, Elif, Emeka, Farah, Felix, Gita, Hana, Hugo, Ines, Ivan,
  Jin, Jonas, Kofi, Lars, Leila, Luca, Maya, Mina, Nadia, Noor, Omar, Pia, Priya, Rafa, Rosa, Sana, Sven, Tara, Theo]
teams: [Atlas, Birch, Comet, Delta, Ember, Fjord, Garnet, Harbour]
skills: [go, rust, java, python, sql, react, ios, android, design, security, networking, ml, kernel, writing, testing]
components: [billing, search, checkout, accounts, login, reporting, messaging, storage, exports, pricing, admin, media,
  catalogue, shipping, reviews, sync]
verbs: [add, rework, cache, audit, migrate, batch, test, document, split, harden, index, trace]
nouns: [limits, events, schema, drafts, filters, retries, roles, alerts, forms, totals, tokens, backups, imports, quotas]
