# After 'mvn package', from the project's root:
#   docker build -f k8s/Dockerfile -t lockstep:0.1.0 target
FROM flink:1.20.3-java17

RUN mkdir /opt/flink/plugins/s3 && cp /opt/flink/opt/flink-s3-fs-hadoop-*.jar /opt/flink/plugins/s3/
COPY lockstep-job.jar /opt/flink/usrlib/lockstep-job.jar

# The image's flink user, by number, so that Kubernetes can tell that it is not root.
USER 9999:9999
