# The bundled modules that easy to hardest draw from. One more would change most of their seeds, so
# this list is fixed, and a new module is for a new task.
modules: [accept_header, access_log_lines, account_transfers, alert_debounce, backend_weights,
  backup_retention, batch_expiry, batch_flusher, bounded_buffer, business_days, byte_ranges, canary_analysis,
  cash_allocation, chat_rooms, circuit_breaker, compaction_guard, config_layers, connection_pool,
  counter_rates, coupon_stacking, cron_fields, cursor_feed, date_ranges, deploy_baton, document_sharing,
  dunning_notices, error_budget, event_bus, expense_approval, gift_card, graceful_shutdown, id_blocks,
  idempotency_keys, income_tax, invoice_totals, journal_ledger, latency_histogram, lazy_config, lease_queue,
  leave_accrual, loan_schedule, log_pipeline, login_lockout, loyalty_account, memo_cache, metrics_registry,
  offset_pages, oncall_rota, order_lifecycle, overtime_pay, parallel_checksum, parcel_packing, phase_barrier,
  pick_route, read_write_gate, ref_counted_files, refund_desk, reorder_point, replica_autoscaler,
  result_promise, retry_backoff, role_permissions, room_bookings, sales_commission, search_filters,
  seat_billing, seat_holds, sensor_drift, shard_counter, shipping_quote, sla_clock, sliding_window_limit,
  stock_reservations, storage_quota, survey_scoring, table_layout, text_previews, timesheet_rounding,
  token_bucket, token_refresh, ttl_cache, unit_strings, url_routes, usage_tiers, version_constraints,
  warehouse_moves, worker_pool, write_batching]
