package dev.lockstep.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.demo.MavenArtifacts;
import dev.lockstep.demo.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every manifest, judged by a real API server that has the operator's CRD. */
@Timeout(1800)
class KubernetesCheck {
    @TempDir
    Path folder;

    static String customResourceDefinition() throws IOException {
        String classPath = MavenArtifacts.classPath("org.apache.flink:flink-kubernetes-operator-api:1.10.0");
        try (ZipFile jar = new ZipFile(classPath.split(File.pathSeparator)[0])) {
            return new String(
                    jar.getInputStream(jar.getEntry("META-INF/fabric8/flinkdeployments.flink.apache.org-v1.yml"))
                            .readAllBytes(),
                    UTF_8);
        }
    }

    @Test
    void everyOverlayPassesADryRun() throws Exception {
        try (ServerProcess etcd = new ServerProcess("etcd");
                ServerProcess api = new ServerProcess("kube-apiserver")) {
            etcd.launch(Tools.command(Tools.path("kubernetes/bin/etcd"), """
                    --listen-client-urls=http://127.0.0.1:2379 --advertise-client-urls=http://127.0.0.1:2379
                    --listen-peer-urls=http://127.0.0.1:2380"""), Map.of());
            startApi(api);
            kubectl("create --filename", Files.writeString(folder.resolve("crd.yaml"), customResourceDefinition()))
                    .ok();
            Tools.soon("the CRD").until(() -> kubectl("get flinkdeployments").exit() == 0);
            kubectl("create namespace lockstep").ok();
            kubectl("label namespace lockstep pod-security.kubernetes.io/warn=restricted")
                    .ok();

            String dryRun = "apply --dry-run=server --validate=strict --warnings-as-errors";
            try (Stream<Path> overlays = Files.list(Path.of("k8s/overlays"))) {
                assertThat(overlays)
                        .isNotEmpty()
                        .allSatisfy(overlay -> assertThat(
                                        kubectl(dryRun, "--kustomize", overlay).ok())
                                .contains(
                                        "flinkdeployment.flink.apache.org/lockstep", "cronjob.batch/lockstep-verify"));
            }
            Path misspelled = Files.writeString(
                    folder.resolve("misspelled.yaml"),
                    Files.readString(Path.of("k8s/base/flink-deployment.yaml")).replace("upgradeMode", "upgrade"));
            assertThat(kubectl(dryRun, "--filename", misspelled).output())
                    .contains("unknown field \"spec.job.upgrade\"");
        }
    }

    private void startApi(ServerProcess api) throws Exception {
        byte[] key = KeyPairGenerator.getInstance("RSA")
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        Files.writeString(
                api.folder().resolve("key.pem"),
                "-----BEGIN PRIVATE KEY-----\n" + Base64.getMimeEncoder().encodeToString(key)
                        + "\n-----END PRIVATE KEY-----\n");
        Files.writeString(api.folder().resolve("tokens.csv"), "test,test,1,system:masters\n");
        api.launch(Tools.command(Tools.path("kubernetes/bin/kube-apiserver"), """
                --etcd-servers=http://127.0.0.1:2379 --bind-address=127.0.0.1 --advertise-address=127.0.0.1
                --endpoint-reconciler-type=none --service-cluster-ip-range=10.0.0.0/24 --token-auth-file=tokens.csv
                --authorization-mode=RBAC --service-account-issuer=https://127.0.0.1 --service-account-key-file=key.pem
                --service-account-signing-key-file=key.pem --cert-dir""", folder), Map.of());
        Tools.soon("the API server").until(() -> kubectl("get --raw /readyz").exit() == 0);
    }

    private Tools.Result kubectl(String words, Object... more) throws IOException {
        List<String> command = new ArrayList<>(Tools.command(Tools.path("kubernetes/bin/kubectl"), words, more));
        command.addAll(List.of(
                "--server=https://127.0.0.1:6443",
                "--token=test",
                "--certificate-authority=" + folder.resolve("apiserver.crt")));
        return Tools.run(
                Map.of(
                        "HOME",
                        folder.toString(),
                        "KUBECONFIG",
                        folder.resolve("none").toString()),
                command);
    }
}
