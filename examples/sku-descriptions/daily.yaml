# SKU descriptions, from one full copy a day to Elasticsearch and Parquet. Only what differs from the day before is written.
#   export SKU_PARTITIONS=/warehouse/app.db/sku_description_corpus ELASTICSEARCH_URL=http://localhost:9200
#   bin/lockstep run examples/sku-descriptions/daily.yaml --until-caught-up
name: sku-descriptions-daily
work-dir: work-daily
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
    # The folder of the dt=YYYY-MM-DD partitions. Each is taken once it holds _SUCCESS.
    changes: {snapshots: '${SKU_PARTITIONS}'}
    index:
      name: xz_jimi3_sku_describe_info
      # The settings and mapping, used when the index does not exist yet.
      definition: index.json
      # A deleted row keeps its document, with valid = 0.
      on-delete: flag
      flag-field: valid
      # The day of the partition in which the row came or went.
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
