nouns: [
  account, address, album, archive, asset, audit, avatar, badge, banner, basket, billing, booking, brand, bundle,
  calendar, campaign, cart, catalog, channel, chat, checkout, claim, comment, consent, contact, content, coupon,
  courier, credit, currency, delivery, device, digest, discount, document, draft, email, event, export, feed,
  fleet, follow, forecast, fraud, gallery, geo, gift, group, history, identity, image, inbox, invite, invoice,
  label, ledger, licence, listing, locale, loyalty, map, media, member, menu, message, news, offer, order,
  parcel, partner, payment, payout, photo, plan, playlist, policy, price, profile, promo, quote, rating, receipt,
  refund, report, return, review, reward, route, schedule, seller, session, shipping, stock, store, story,
  supplier, survey, tag, tax, team, ticket, topic, trade, transfer, travel, upload, vendor, video, voucher,
  wallet, warranty, wishlist,
]
gateway: [gw, edge]
job: [job, batch]
service: [api, svc, app]
cache: [cache]
database: [db]
provider: [ext]
tenants: [acorn, birch, cedar, dune, ember, fjord, grove, heath, isle, juniper, kelp, larch, moss, nettle]
