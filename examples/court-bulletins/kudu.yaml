# Court bulletins, from Kudu to Parquet and Elasticsearch. Load the table once, then follow its changes:
#   export KUDU_MASTERS=localhost:7051 ELASTICSEARCH_URL=http://localhost:9200
#   bin/lockstep bootstrap examples/court-bulletins/kudu.yaml
#   bin/lockstep run examples/court-bulletins/kudu.yaml
name: court-bulletins-kudu
work-dir: work-kudu
kudu: {masters: '${KUDU_MASTERS}'}
elasticsearch: {url: '${ELASTICSEARCH_URL}'}
tables:
  m_lira_courtbulletin_solr_01:
    key: [cbid]
    columns:
      cbid: string
      batchno: bigint
      uuid: string
      ptype: string
      ptypename: string
      title: string
      caseno: string
      casereason: string
      partys: string
      court: string
      casedate: string
      pdate: string
      province: string
      city: string
      keywords: string
      datasource: string
      noticeaddr: string
      docuclass: string
      docuclassname: string
      targetamount: string
      collectiondate: string
      crawlerid: string
      inputtime: string
      judgementresult: string
      structedent: string
      partyent: string
      plaintiffent: string
      structedinfo: string
      checkstatus: string
      updatetime: string
      pronouns: string
      judicialprocess: string
      doctpye: string
      judgebasis: string
      courtclass: string
      nerinfo: string
      docid: string
    # A row that stops passing the filter is deleted from the table and flagged in the index.
    filter: ptype in ('14','15','16','17','18','19','22','23') and nvl(structedent,'')<>''
    # Decides between two changes that have no log position.
    version: updatetime
    bootstrap: {kudu: fin_operation.lira_courtbulletin_solr}
    # Kudu itself tells which rows changed or went, however old their updatetime is.
    changes: {kudu: fin_operation.lira_courtbulletin_solr}
    # Impala reads work/parquet/m_lira_courtbulletin_solr_01, which is replaced as a whole this often.
    parquet: {compact-every: 1h}
    # A deleted bulletin keeps its document, with is_valid = 0.
    index: {name: court_bulletin, on-delete: flag, flag-field: is_valid}
