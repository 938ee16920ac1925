# SKU descriptions, from Debezium events in Kafka to Elasticsearch and Parquet.
#   KAFKA_SERVERS=localhost:9092 ELASTICSEARCH_URL=http://localhost:9200 bin/lockstep run examples/sku-descriptions/debezium.yaml
name: sku-descriptions
work-dir: work
kafka: {bootstrap-servers: '${KAFKA_SERVERS}'}
elasticsearch: {url: '${ELASTICSEARCH_URL}'}
tables:
  sku_description:
    key: [main_id]
    columns:
      main_id: string
      item_sku: string
      item_main_sku: string
      bot_id: string
      vender_id: string
      category3: string
      category3_id: string
      entity_type: string
      entity_value: string
      entity_source: string
      brand_code: string
      brand_en: string
    changes: {topic: sku_description, format: debezium}
    index:
      name: xz_jimi3_sku_describe_info
      # The settings and mapping, used when the index does not exist yet.
      definition: index.json
      # A deleted row keeps its document, with valid = 0.
      on-delete: flag
      flag-field: valid
      # The day of the change.
      day-field: dt
      fields:
        main_id: id
        item_sku: itemSku
        item_main_sku: itemMainSku
        bot_id: botId
        vender_id: venderId
        category3: cate3Name
        category3_id: cate3Id
        entity_type: entityType
        entity_value: entityValue
        entity_source: entitySource
        brand_code: brandId
        brand_en: brandEn
